FROM python:3.11-slim-bookworm AS parley

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# The local model's engine needs OpenMP, and uvx needs Git for a server that is in a repository.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git libgomp1 \
    && rm -r /var/lib/apt/lists/*

# For MCP servers that are started with uvx.
RUN pip install uv==0.13.15

# The dependencies have a layer of their own, which a change to the source does not rebuild.
COPY requirements.txt /source/
RUN pip install -r /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source

# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --create-home --uid 1000 parley \
    && install --directory --owner parley /team /team/data /home/parley/.cache
USER parley
WORKDIR /team

CMD ["parley", "--help"]

# The local model's service builds a faster engine in its volume, where the processor has use for one.
FROM parley AS model
USER root
RUN apt-get update \
    && apt-get install --yes --no-install-recommends g++ make \
    && rm -r /var/lib/apt/lists/*
USER parley

# The last stage is the default one.
FROM parley
