# One image for the three services. From the repository's root:
#   docker build -f deploy/Dockerfile -t scrubjay:0.2.0 .
# For a smaller image that runs one, add --build-arg EXTRA=gateway, extractor or store.
FROM python:3.11-slim AS build
ARG EXTRA=server
# With --build-arg SCRUBJAY_MULTILINGUAL=true, the image holds the multilingual model.
ARG SCRUBJAY_MULTILINGUAL=false
WORKDIR /source
COPY . .
ENV SCRUBJAY_CACHE=/opt/scrubjay/cache
RUN python -m venv /opt/scrubjay/env \
    && /opt/scrubjay/env/bin/pip install --no-cache-dir --constraint requirements.lock ".[$EXTRA]" \
    && /opt/scrubjay/env/bin/python -P -m scrubjay.assets \
    && rm -r /opt/scrubjay/cache/index \
    && chmod -R a+rX /opt/scrubjay

FROM python:3.11-slim
COPY --from=build /opt/scrubjay /opt/scrubjay
ENV PATH=/opt/scrubjay/env/bin:$PATH \
    HOME=/tmp \
    SCRUBJAY_CACHE=/opt/scrubjay/cache \
    SCRUBJAY_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8420
CMD ["python", "-m", "scrubjay_gateway"]
