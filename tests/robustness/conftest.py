from tests.cli.conftest import csp, in_an_empty_folder, start

__all__ = ["csp", "in_an_empty_folder", "start"]
