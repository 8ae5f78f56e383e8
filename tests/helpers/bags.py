"""An owner's bag, which differs from our estimate in six kinds of bean."""

from jabuka_solver.rules.bean_files import bean_set_to_data, load_bean_set

SIX = {"a": 6, "f": 2, "s": 5, "z": 4, "k": 2, "e/m/w": 14}


def counts_of(data):
    return {"/".join(kind["faces"]): kind["count"] for kind in data["kinds"]}


def bag_with(changes=SIX, name="standard"):
    """As the page keeps it."""
    counts = counts_of(bean_set_to_data(load_bean_set(name))) | changes
    kinds = [
        {"faces": bean.split("/"), "count": count, "source": "counted"}
        for bean, count in counts.items()
    ]
    return {"format": 1, "name": "my bag", "blanks": 8, "estimated": False, "kinds": kinds}


def every_bean(data):
    return [kind["faces"][0] for kind in data["kinds"] for _ in range(kind["count"])]
