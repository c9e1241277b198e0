FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/daily-summit \
    && /opt/daily-summit/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data summit && install -d -o summit -m 700 /data
COPY --from=build /opt/daily-summit /opt/daily-summit
# The code is read-only to this user, so Numba keeps what it compiles in the data folder.
ENV PATH=/opt/daily-summit/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DAILY_SUMMIT_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/numba
USER summit
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["daily-summit", "serve", "--host", "0.0.0.0"]
