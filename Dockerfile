FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.txt /src \
    && useradd --system blockfall \
    && install -d -m 700 -o blockfall /data

USER blockfall
ENV BLOCKFALL_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["blockfall", "serve"]
