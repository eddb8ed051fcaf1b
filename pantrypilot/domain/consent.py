"""Decisions that are a person's alone, which undo and redo must not hand to an agent."""

from pantrypilot.domain.errors import Refusal
from pantrypilot.domain.household import Household


def check_agent_may_restore(now: Household, earlier: Household) -> None:
    if (partner := earlier.settings.partner) and partner != now.settings.partner:
        raise Refusal(f"That would let {partner} read the list; ask the person to, in Settings.")
    decided = {present.id for present in now.presents.records() if present.status != "held"}
    for present in earlier.presents.records():
        if present.status == "confirmed" and present.id not in decided:
            raise Refusal(f"That would confirm “{present.name}”; ask the person to, in Activity.")
