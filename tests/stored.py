import json


def upgraded(text):
    """What a recipe or a model of version 1 or 2 holds once it is saved again."""
    document = json.loads(text) | {"version": 3}
    document.get("work", document)["reading"]["answers"] = "as-typed"
    return document
