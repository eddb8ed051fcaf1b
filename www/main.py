import gc

# What start-up makes lasts as long as the tab, so collecting would only walk it again and again.
gc.disable()

from pantrypilot.browser.main import start  # noqa: E402

start()
gc.freeze()
gc.enable()
