"""An import of names that hold control characters."""

BAD = "Ad\x1ba"


def test_an_import_loses_only_the_rows_with_such_names(served, memory):
    rows = f"subject,predicate,object,value\n{BAD},likes,tea,\nBo,li\x07kes,tea,\nCy,said,,{BAD}\nDi,likes,te\x7fa,\n"
    answer = served.http.post(
        f"/import?space={memory.space}&name=a.csv", content=rows, headers={"Content-Type": "application/octet-stream"}
    )
    report = answer.json()["data"]["imported"]
    assert [each["line"] for each in report["refused"] if "control character" in each["message"]] == [2, 3, 5]
    assert [claim["value"] for claim in memory.claims()] == [BAD]
