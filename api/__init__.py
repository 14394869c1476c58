"""The public Python API. `commensura` itself offers its names."""
