name: step-tracer
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - beautifulsoup4>=4.13
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - msgspec>=0.19
  - nbclient>=0.10
  - nbconvert>=7.16.6
  - nbval>=0.11
  - numpy>=2
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pygraphviz>=2
  - python-graphviz>=0.20
  - scipy>=1.13
  - tqdm>=4.66
  - wcwidth>=0.2.13
  - pip
  - pip:
      - chardet>=7.8
      - python-calamine>=0.12
      - resvg-py>=0.5
      - --editable .
