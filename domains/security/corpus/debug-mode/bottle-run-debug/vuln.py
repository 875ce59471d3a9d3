import bottle

app = bottle.Bottle()


@app.get("/tides")
def tides():
    return {"high": "06:12", "low": "12:31"}


if __name__ == "__main__":
    bottle.run(app, host="0.0.0.0", port=8080, debug=True)
