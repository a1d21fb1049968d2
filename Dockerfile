FROM python:3.11-slim-bookworm AS parley

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# It installs Parley, and has the uvx that starts MCP servers.
RUN pip install uv==0.13.15

# The dependencies have a layer of their own, which a change to the source does not rebuild.
# - The local model's engine needs OpenMP, and uvx needs Git for a server that is in a repository.
# - Debugging symbols, onnxruntime's C library and three test suites are never used.
# - The bots cannot write bytecode here, and would compile every module at each start.
COPY requirements.txt /source/
RUN --mount=type=cache,target=/var/cache/uv \
    apt-get update \
    && apt-get install --yes --no-install-recommends binutils git libgomp1 \
    && uv pip install --system --cache-dir /var/cache/uv --link-mode copy -r /source/requirements.txt \
    && cd "$(python -c 'import sysconfig; print(sysconfig.get_path("platlib"))')" \
    && find aiohttp fontTools kiwisolver sqlalchemy xllamacpp -name "*.so" -exec strip --strip-debug {} + \
    && rm onnxruntime/capi/libonnxruntime.so.* \
    && find matplotlib numpy sympy -type d -name tests -prune -exec rm -r {} + \
    && python -m compileall -q -j 0 -x '/tests?/' . "$(python -c 'import os; print(os.path.dirname(os.__file__))')" \
    && apt-get purge --yes --autoremove binutils \
    && apt-get clean \
    && rm -r /var/lib/apt/lists/*
COPY . /source
RUN uv pip install --system --no-cache --compile-bytecode --no-deps /source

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
