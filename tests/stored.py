import json


def marked(part):
    return part | {"equals_by_row": True} if "variables" in part else part


def upgraded(text):
    """What a recipe or a model of version 1 or 2 holds once it is saved again."""
    document = json.loads(text, object_hook=marked) | {"version": 3}
    document.get("work", document)["reading"]["answers"] = "as-typed"
    return document
