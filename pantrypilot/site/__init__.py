"""`pantrypilot build` and `pantrypilot serve`. Nothing here is sent to the browser."""
