"""The versions of Neo4j that Doxa refuses."""

import re

import pytest

from doxa.core.errors import DoxaError
from doxa.store.migration import check_version


@pytest.mark.parametrize("version", ["4.4.30", "5.26.0", "2025.12.1"])
def test_an_old_neo4j_is_refused(version):
    with pytest.raises(DoxaError, match=f"{re.escape(version)}, and Doxa needs 2026.01"):
        check_version({"Neo4j Kernel": [version]})
