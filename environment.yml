name: robin-hood-and-bandits
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - cloudpickle>=3
  - ipywidgets>=8.1
  - joblib>=1.5
  - jupyterlab>=4.6
  - mypy_extensions>=1.0
  - numpy>=2
  - pandas>=3.0
  - platformdirs>=4
  - plotly>=7.1
  - scipy>=1.15
  - tqdm>=4.66
  - voila>=0.5.8
  # For the tests
  - distributed>=2025.1
  - hypothesis>=6.130
  - nbval>=0.11
  - pytest>=9.1
  - uv
  - pip
  - pip:
      - axe-playwright-python>=0.1.5
      - playwright>=1.50
      - -e .
