FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir /src && rm -rf /src \
    && useradd --system silvertongue && install -d -o silvertongue -m 700 /data
USER silvertongue
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite+aiosqlite:////data/silvertongue.db PYTHONUNBUFFERED=1
ENTRYPOINT ["silvertongue"]
CMD ["run"]
