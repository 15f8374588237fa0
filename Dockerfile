# docker build -t embeddings-course .
# docker run --rm -p 127.0.0.1:8888:8888 -v "$PWD/my-course:/course" embeddings-course
ARG BASE_IMAGE=python:3.12-slim

FROM ${BASE_IMAGE} AS libraries
ENV PATH=/opt/venv/bin:$PATH PIP_NO_CACHE_DIR=1 COURSE_DATA=/opt/course-data
# Any user id may write to these two, so that `docker run --user` works.
RUN useradd --uid 1000 learner && install -d -m 1777 /home/learner /course
COPY requirements.txt /tmp/
# Source maps, C headers and the large libraries' own tests are never used.
RUN python3 -m venv /opt/venv && pip install --requirement /tmp/requirements.txt \
    && cd /opt/venv/lib/python3*/site-packages \
    && find pandas scipy sklearn matplotlib pyarrow -type d -name tests -prune -exec rm -r {} + \
    && rm -rf jaxlib/include pyarrow/include \
    && find /opt/venv -name '*.js.map' -delete

# Data that is already here is used in place of a download, if you name its folder:
# docker build --build-context local-data=FOLDER ...
FROM scratch AS local-data
COPY data/README.md /

# No lesson is copied into this stage, so editing one does not fetch the data again.
FROM libraries AS data
COPY course_utils /source/course_utils
COPY course_cli /source/course_cli
COPY data/sources.toml /source/data/
COPY --from=local-data / /opt/course-data/
# Part 4's data and models. `--build-arg MORE_DATA=` leaves them out.
ARG MORE_DATA="questions qa declaration multilingual reranker e5 smollm"
RUN export PYTHONPATH=/source NLTK_DATA=$COURSE_DATA && python -m course_cli data --no-list \
    && { [ -z "$MORE_DATA" ] || python -m course_cli data --no-list $MORE_DATA; } \
    && rm -rf $COURSE_DATA/prepared/nltk_data $COURSE_DATA/prepared/vectors-* $COURSE_DATA/prepared/model-* \
    && chmod -R a+rX $COURSE_DATA

FROM libraries
COPY --from=data /opt/course-data/prepared /opt/course-data/prepared
COPY pyproject.toml README.md /source/
COPY course_utils /source/course_utils
COPY course_cli /source/course_cli
COPY data /source/data
COPY images /source/images
COPY notebooks /source/notebooks
RUN pip install --no-deps /source
ENV HOME=/home/learner USER=learner
USER 1000
WORKDIR /course
EXPOSE 8888
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8888/api')"]
CMD ["course", "serve", "/course", "--ip", "0.0.0.0", "--no-browser"]
