from pantrypilot.browser.main import start

start()
