"""Picking steps by what they mean, so that a lesson survives a change in their numbering."""

from collections.abc import Iterator, Sequence

from tracer.errors import TracerError, unknown
from tracer.log import Event
from tracer.views.companion import localised
from tracer.views.story import Story

Place = str | Sequence[str]


def find(story: Story, name: str, subject: str | None, path: Place | None) -> Iterator[int]:
    """The steps of this name, about this subject, whose path ends so. There is at least one."""
    log = story.log
    if name not in log.names:
        raise unknown("step named", name, log.names)
    labels = [str(path)] if isinstance(path, str | int | float) else path
    subjects: dict[str, None] = {}
    places: dict[str, None] = {}
    found = False
    for number in log.steps(name).tolist():
        event = log[number]
        subjects[event.subject] = None
        if subject is None or _means(story, subject, event.subject):
            places[" › ".join(event.path) or "()"] = None
            if labels is None or _is_at(story, labels, event):
                found = True
                yield number
    if not places:
        raise unknown(f"{name} step about", subject, subjects)
    if not found:
        listed = "; ".join(list(places)[:12])
        raise TracerError(f"No such {name} step is at {path!r}. There is one at: {listed}.")


def _is_at(story: Story, labels: Sequence[str], event: Event) -> bool:
    ending = event.path[-len(labels) :]  # No labels stand for the root: that takes the whole path.
    return len(ending) == len(labels) and all(
        _means(story, label, actual) for label, actual in zip(labels, ending, strict=True)
    )


def _means(story: Story, label: str, actual: str) -> bool:
    """A value alone will do for "attribute = value", and English for an example in Chinese."""
    match = story.companion.match
    forms = {str(label), localised(str(label), match) if match else str(label)}
    return bool(forms & {actual, actual.partition(" = ")[2] or actual})
