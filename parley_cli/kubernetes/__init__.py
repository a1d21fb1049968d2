"""`parley kubernetes`: the team as Kubernetes objects.

manifests.py makes them, keys.py says which keys each agent's pods may read, and checks.py warns of
what in the working folder would not reach the cluster as the owner expects.
"""
