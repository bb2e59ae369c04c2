from tests.cli.conftest import csp as csp_command

__all__ = ["csp_command"]
