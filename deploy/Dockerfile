# Untested: this image has never been built. From the project's root:
#   docker build -f deploy/Dockerfile -t coscribe .

FROM python:3.12-slim-bookworm AS build
RUN pip install --no-cache-dir uv
COPY . /source
WORKDIR /source
RUN UV_PROJECT_ENVIRONMENT=/opt/coscribe uv sync --locked --all-extras --no-editable --compile-bytecode

FROM python:3.12-slim-bookworm
# Pango prints the templates that bring their own stylesheet.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libpangoft2-1.0-0 fonts-liberation fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --home-dir /data coscribe \
    && install -d -m 700 -o coscribe -g coscribe /data
COPY --from=build /opt/coscribe /opt/coscribe
ENV PATH=/opt/coscribe/bin:$PATH COSCRIBE_DATA=/data
USER coscribe
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/health')"]
CMD ["coscribe", "serve", "--host", "0.0.0.0"]
