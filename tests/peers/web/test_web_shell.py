"""What surrounds every game, against a scripted engine."""

import pytest
from browsers import settled
from scripted_page import ME

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

# However slow the machine, a second click then comes within the half second.
STAY_FRESH = "() => { const after = setTimeout; setTimeout = (run, ms) => after(run, ms === 500 ? 1e7 : ms); }"
PLAYERS = [
    {"id": ME, "seat": 0, "name": "Me", "standing": -3, "facts": {}},
    {"id": "b", "seat": 1, "name": "Bob", "standing": 3, "facts": {}},
]
SEATING = {
    "applicants": [],
    "unreachable": [],
    **dict.fromkeys(("applying", "sittingOut", "stalled", "oneLink", "mayBegin"), False),
}


def state(**view):
    return {"gameView": {"mentalcards": {"game": "any", "deal": 2, "players": PLAYERS, "activity": "playing", **view}}}


def choice(*verbs, awaited=True):
    actions = [{"id": verb, "label": verb} for verb in verbs]
    return {"type": "chooseAction", "actions": actions, "mentalcards": {"awaited": awaited, "consent": False}}


def aim_at(page, name):
    """The middle of a button that is ready. Whatever changes from now on stays fresh."""
    settled(page)
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    page.evaluate(STAY_FRESH)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def lies_under(page, name, x, y):
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    return box["x"] < x < box["x"] + box["width"] and box["y"] < y < box["y"] + box["height"]


def directives(engine):
    return [sent["directive"] for sent in engine.take()]


def test_a_double_click_on_continue_makes_no_move_in_the_next_deal(engine, page):
    engine.send("mentalcards.caughtUp", lines=[])
    engine.send("state", state=state())
    engine.prompt(1, choice("raise"))
    engine.send("mentalcards.dealEnded", number=1, winners=[], scores={}, state=state(deal=1))
    point = aim_at(page, "Continue")
    page.mouse.click(*point)
    assert lies_under(page, "Raise", *point)
    page.mouse.click(*point, click_count=2)
    assert engine.take() == []


def test_a_button_that_looks_the_same_takes_no_click_or_key_meant_for_the_last_prompt(engine, page):
    engine.prompt(1, choice("check"))
    point = aim_at(page, "Check")
    engine.prompt(2, choice("check"))
    page.mouse.click(*point)
    page.get_by_role("button", name="Check").press("Enter")
    assert engine.take() == []


def test_a_button_that_has_moved_takes_no_click(engine, page):
    engine.prompt(1, choice("top", "mid", "remove", awaited=False))
    point = aim_at(page, "Top")
    engine.prompt(1, choice("remove", "mid", "top", awaited=False))
    assert lies_under(page, "Remove", *point)
    page.mouse.click(*point)
    assert engine.take() == []


def test_a_double_click_in_a_dialog_does_not_go_through_to_the_table(engine, page):
    engine.send("state", state=state())
    engine.prompt(1, choice("fold"))
    point = aim_at(page, "Fold")
    engine.press("Leave…", "Close")
    page.mouse.click(*point)
    assert engine.take() == []


def test_a_key_does_not_press_a_button_that_has_just_appeared(engine, page):
    engine.send("mentalcards.caughtUp", lines=[])
    page.evaluate(STAY_FRESH)
    engine.send("mentalcards.dealEnded", number=1, winners=[], scores={}, state=state(deal=1))
    page.keyboard.press("n")
    engine.send("state", state=state())
    assert page.get_by_role("button", name="Continue").is_visible()


@pytest.mark.parametrize("result_comes_first", [True, False])
def test_a_latecomer_is_not_kept_from_its_first_move_by_a_deal_that_it_only_watched(engine, page, result_comes_first):
    result = {"number": 1, "winners": [], "scores": {}, "state": state(deal=1)}
    engine.send("mentalcards.caughtUp", forPlayer=None, lines=[])
    engine.send("state", forPlayer=None, state=state(deal=1))
    if result_comes_first:
        engine.send("mentalcards.dealEnded", forPlayer=None, **result)
        assert page.get_by_role("button", name="Continue").is_visible()
    engine.send("state", state=state())
    if not result_comes_first:
        engine.send("mentalcards.dealEnded", **result)
    engine.prompt(1, choice("fold"))
    assert page.get_by_role("button", name="Fold").is_visible()

    engine.send("mentalcards.dealEnded", **result | {"number": 2})
    assert page.get_by_role("button", name="Continue").is_visible()


def test_a_move_that_the_clock_made_is_shown_over_the_table(engine, page):
    engine.send("mentalcards.line", line={"id": 1, "style": "warning", "text": "Time ran out for Me", "alert": True})
    assert page.inner_text(".news") == "Time ran out for Me"


def test_chat_that_is_too_long_or_refused_stays_in_the_box(engine, page):
    engine.send("state", state=state())
    page.fill("#chat", "é" * 2001)
    engine.press("Send")
    expect(page.get_by_role("alert")).to_contain_text("2001 characters")
    assert (engine.take(), page.input_value("#chat")) == ([], "é" * 2001)
    page.fill("#chat", "🂡" * 2000)
    engine.press("Send")
    assert (len(engine.take()), page.input_value("#chat")) == (1, "")
    engine.send("error", error={"code": "too_fast", "message": "wait a moment", "promptId": None})
    expect(page.locator("#chat")).to_have_value("🂡" * 2000)


def test_a_turn_is_announced_by_title_and_sound_and_the_screen_stays_awake(engine, page):
    page.evaluate("""() => {
        window.heard = [];
        OscillatorNode.prototype.start = () => heard.push("tone");
        OscillatorNode.prototype.stop = () => {};
        Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
        navigator.wakeLock.request = async () => (heard.push("awake"), { release: () => heard.push("asleep") });
    }""")
    page.keyboard.press("Shift")
    engine.send("state", state=state())
    assert (page.title(), page.evaluate("heard.splice(0)")) == ("mentalcards", ["awake"])
    engine.prompt(1, choice("check"))
    engine.send("state", state=state())
    assert (page.title(), page.evaluate("heard.splice(0)")) == ("● Your turn · mentalcards", ["tone", "tone"])
    engine.press("Sound on")
    engine.prompt(2, choice("check"))
    engine.press("Sound off")
    engine.send("mentalcards.result", status="complete", text="", fileName="", savedAs="")
    assert page.evaluate("heard") == ["asleep"]


def test_the_result_names_the_winner_and_a_spectator_gets_no_command_to_resume(engine, page):
    engine.send("mentalcards.caughtUp", lines=[], resume="mentalcards peer --resume x")
    engine.send("state", state=state(me=None))
    engine.send("mentalcards.result", status="paused", text="", fileName="", savedAs="x")
    expect(page.locator(".result")).to_contain_text("the same invite")
    assert page.get_by_label("Command").count() == 0
    engine.send("mentalcards.result", status="complete", text="", fileName="", savedAs="x")
    expect(page.locator(".verdict")).to_have_text("Bob wins")


def test_a_player_is_picked_by_name_and_nobody_at_first(engine, page):
    engine.send("state", state=state())
    field = {"type": "choice", "label": "suspect", "options": ["Me", "Bob"], "players": [ME, "b"]}
    engine.prompt(1, {"type": "chooseAction", "actions": [{"id": "accuse", "fields": [field]}]})
    expect(page.get_by_role("button", name="Accuse")).to_be_disabled()
    engine.press("Bob", "Accuse")
    assert engine.take()[0]["action"]["output"]["mentalcards"] == {"values": ["Bob"]}


def test_notices_say_who_is_awaited_and_offer_what_can_be_done(engine, page):
    notices = page.locator(".notices")
    engine.send("state", state=state(seating=SEATING, waitingFor=["b"], secondsLeft=60))
    expect(notices).to_be_empty()
    engine.send("state", state=state(seating=SEATING, waitingFor=["b"], secondsLeft=0))
    engine.press("Wait longer")
    page.get_by_role("tab", name="Players").dispatch_event("click")
    engine.press("Vote Bob away", "Vote away")
    assert directives(engine) == [{"type": "mentalcards.waitLonger"}, {"type": "mentalcards.voteAway", "player": "b"}]
    engine.send("state", state=state(seating={**SEATING, "stalled": True, "oneLink": True, "unreachable": ["b"]}))
    expect(page.locator(".controls")).to_contain_text("The table waits for Bob")
    assert "one link" not in notices.inner_text()
    engine.send("state", state=state(seating={**SEATING, "oneLink": True}))
    expect(notices).to_contain_text("through one link")
    engine.press("OK")
    expect(notices).not_to_contain_text("one link")


def test_a_player_who_has_left_sees_no_live_table_and_is_told_why_the_peer_stays_up(engine, page):
    engine.send(
        "state", state=state(players=PLAYERS[1:], facts={"pot": 15}, seating={**SEATING, "forwardingOnly": True})
    )
    expect(page.locator(".stage")).to_contain_text("The others reach each other through your peer")
    expect(page.locator(".stage")).not_to_contain_text("pot")
    expect(page.locator("#chat")).to_be_disabled()


def test_the_short_wait_as_a_deal_closes_raises_no_alarm_and_does_not_hurry_the_result(engine, page):
    page.evaluate("""() => {
        window.delays = [];
        performance.now = () => 0;
        setTimeout = (run, ms) => delays.push(ms);
    }""")
    engine.send("mentalcards.caughtUp", lines=[])
    closing = state(seating=SEATING, waitingFor=["b"], secondsLeft=3, result="Bob +3")
    engine.send("state", state=closing)
    assert page.locator(".notice, .clock").count() == 0
    engine.send("mentalcards.dealEnded", number=2, summary="Bob +3", winners=["b"], scores={}, state=closing)
    assert 7000 in page.evaluate("delays")

    engine.send("state", state=state(deal=3, waitingFor=[ME], secondsLeft=60))
    engine.prompt(1, choice("fold"))
    assert page.get_by_role("button", name="Continue").count() == 1
    engine.send("state", state=state(deal=3, waitingFor=[ME], secondsLeft=5))
    expect(page.get_by_role("button", name="Fold")).to_be_visible()


def test_a_peer_that_is_catching_up_shows_how_far_it_is_and_stops_for_no_old_deal(engine, page):
    engine.send("mentalcards.caughtUp", lines=[])
    past = state(seating={**SEATING, "catchingUp": 0.4, "stalled": True}, waitingFor=["b"], secondsLeft=60)
    engine.send("state", state=past)
    engine.send("mentalcards.dealEnded", number=2, summary="Bob +3", winners=["b"], scores={}, state=past)
    expect(page.locator(".status")).to_have_text("Catching up with the table: 40%")
    assert page.locator(".notice").count() == 0
    engine.send("state", state=state(deal=3, seating=SEATING, waitingFor=["b"]))
    assert page.inner_text(".status") == "Waiting for Bob"


def test_a_warning_in_the_lobby_is_shown_over_the_table_until_play_begins(engine, page):
    engine.send("state", state=state(deal=0))
    engine.send("mentalcards.line", line={"id": 1, "deal": 1, "style": "warning", "text": "Cannot use the broker"})
    expect(page.locator(".notices")).to_have_text("Cannot use the broker")
    engine.send("state", state=state(deal=1))
    expect(page.locator(".notices")).to_be_empty()
