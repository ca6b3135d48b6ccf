import logging

from bot.hosting.logs import DiscreetFormatter, log_loop_error

HAND = "K♥ 9♣"


def logged(message, *arguments, error=None):
    info = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("bot.test", logging.ERROR, __file__, 1, message, arguments, info)
    return DiscreetFormatter("the.bot.token").format(record)


def test_neither_the_bots_token_nor_an_interactions_is_logged():
    line = logged("%s: POST /api/v10/webhooks/12/%s/messages/@original", "the.bot.token", "aW50ZXJhY3Rpb24")
    assert line.endswith("[token]: POST /api/v10/webhooks/12/[token]/messages/@original")


def test_a_traceback_shows_where_and_what_kind_but_not_the_values():
    try:
        try:
            {}[HAND]
        except KeyError as error:
            raise ExceptionGroup(HAND, [ValueError(HAND)]) from error
    except ExceptionGroup as error:
        text = logged("A move failed", error=error)
    assert all(word in text for word in ("KeyError", "ValueError", "test_logs.py"))
    assert HAND not in text


def test_the_systems_own_errors_keep_their_reason():
    assert "No space left" in logged("A commit failed", error=OSError(28, "No space left on device"))


def test_a_failed_callback_is_logged_without_its_arguments(caplog):
    log_loop_error(None, {"message": f"Exception in callback deal({HAND!r})", "handle": HAND})
    assert caplog.messages == ["Exception in callback deal"]
