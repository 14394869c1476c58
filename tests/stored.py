import json


def marked(part):
    return part | {"equals_by_row": True} if "variables" in part else part


def upgraded(text):
    """What a recipe or a model of version 1 or 2 holds once it is saved again."""
    document = json.loads(text, object_hook=marked) | {"version": 3}
    document.get("work", document)["reading"]["answers"] = "as-typed"
    return document


def small_survey():
    """Synthetic answers in words, in codes and in a list, as model-3.json was fitted on."""
    words = ["Disagree", "Neutral", "Agree"]
    lines = ["price,staff,range,stars,heard,weight"]
    for n in range(120):
        answers = [words[n % 2 + (n // step % 2)] for step in (2, 3, 5)]
        stars = -99 if n % 17 == 0 else 1 + 2 * (n % 2) + n % 3
        heard = ["Radio", "Radio;Friend", "Poster", "Friend;Poster", "Friend"][n % 5]
        lines.append(",".join(map(str, [*answers, stars, heard, 1 + n % 3 / 2])))
    return "\n".join(lines)
