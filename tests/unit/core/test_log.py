"""The hashes of the commit log."""

from doxa.core.hash_chain import commit_hash, commitment


def test_the_hashes_stay_as_they_are():
    assert (
        commitment("salt", "Note", {"reason": "Zoë", "warnings": None, "seal": "x"}, ["a"])
        == "sSneJTDlsrYIpzLaNF5WOzJvDecCuCX3e5GPqw6A2AU"
    )
    assert (
        commit_hash({"revision": 1, "previous": None, "claims": ["a"], "hash": "x"})
        == "8e18d461f06eaf37554edd32052276380dfae4210346ab7f5fce5c17714f76a0"
    )
