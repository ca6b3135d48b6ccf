"""Playing `silvertongue try` in a real browser, as someone who only taps."""

import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from random import Random

from playwright.sync_api import TimeoutError as TookTooLong
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# These lead away from play.
ASIDES = re.compile(
    r"GM|Back|More|Standing|Concede|Leave|Discard|Help|Catch|Orders|Cancel|Join|Fold|Interrupt|Adjust", re.IGNORECASE
)
MOST_TAPS = 400
MOST_SECONDS = 120


@contextmanager
def trying(command, folder):
    """Yields the page. Leaving presses Ctrl-C, which must stop it cleanly."""
    environment = {"TMPDIR": str(folder), "HOME": str(folder), "PATH": ""}
    arguments = [*command, "try", "--no-browser"]
    with subprocess.Popen(
        arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            first = process.stdout.readline()
            assert first.startswith("Play at http://127.0.0.1:"), first + process.stdout.read()
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
                page.goto(first.split()[-1])
                yield page
        finally:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()
        assert (process.wait(), process.stdout.read().count("\n")) == (0, 1)


def settled(page, act):
    """The page ignores a tap that lands while it is redrawing, as a person would find, and the next one serves."""
    with suppress(TookTooLong), page.expect_response(lambda response: "action" in response.url, timeout=5000):
        act()
    page.wait_for_timeout(200)


def press(page, label):
    page.locator(".component-button", has_text=label).last.click()


def is_running(page):
    return page.locator(".channel-message", has_text="▸").filter(has_not_text="Only you can see this").count() > 0


def choose(page, trigger, luck):
    trigger.click()
    options = page.locator(".select-option:visible")
    if options.count():
        options.nth(luck.randrange(min(options.count(), 3))).click()
    # A menu that takes several choices sends them as it closes.
    if options.count():
        trigger.click()


def submit_form(page, luck):
    form = page.get_by_role("dialog")
    for field in form.locator("input[required], textarea[required]").all():
        if not field.input_value():
            field.fill("As I was saying")
    for trigger in form.locator(".select-trigger").all():
        if trigger.get_attribute("aria-required") == "true" and not trigger.locator(".select-chip").count():
            choose(page, trigger, luck)
    settled(page, form.get_by_role("button", name="Submit").click)


def play_to_the_end(page, title, seed=0):
    """Returns the taps that it took. It favours the first button of the newest message that has any."""
    press(page, "Try it alone")
    press(page, title)
    page.locator(".channel-message", has_text="▸").first.wait_for()
    luck, began = Random(seed), time.monotonic()
    for taps in range(MOST_TAPS):
        assert time.monotonic() - began < MOST_SECONDS, f"The page has frozen, after {taps} taps"
        if page.get_by_role("dialog").count():
            submit_form(page, luck)
            continue
        if not is_running(page):
            return taps
        controls = ".component-button, .select-trigger"
        messages = page.locator(".channel-message", has=page.locator(controls))
        newest = messages.nth(messages.count() - 1 - (luck.random() < 0.15 and messages.count() > 1))
        offered = newest.locator(controls).filter(has_not_text=ASIDES)
        if not offered.count():
            offered = messages.filter(has_text="▸").last.locator(controls).filter(has_not_text=ASIDES)
        buttons = offered.and_(page.locator(".component-button"))
        is_usual = buttons.count() and luck.random() < 0.75
        control = buttons.first if is_usual else offered.nth(luck.randrange(offered.count()))
        if "select-trigger" in control.get_attribute("class"):
            settled(page, lambda control=control: choose(page, control, luck))
        else:
            settled(page, control.click)
    raise AssertionError(f"{title} was still going after {MOST_TAPS} taps")


def assert_an_answer_comes_into_sight(page):
    page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTop = 0")
    settled(page, lambda: page.locator(".component-button", has_text="What were they").last.dispatch_event("click"))
    expect(page.get_by_text("The secrets of").last).to_be_in_viewport()


def assert_a_typed_command_runs_and_another_tab_follows(page):
    other = page.context.browser.new_page()
    other.goto(page.url)
    other.get_by_text("That was").last.wait_for()
    for typed, answer in (("/roll 6k3 raises:2", "2 Raises included"), ("/roll 6k3 show:all", "Not run")):
        page.locator("#channel-composer-input").fill(typed)
        settled(page, page.get_by_role("button", name="Send").click)
        expect(other.locator(".channel-message").last).to_contain_text(answer)
