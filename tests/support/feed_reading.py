import feedparser


def read_feed(client, path, **parameters):
    response = client.get(path, parameters)
    assert response.status_code == 200
    feed = feedparser.parse(response.content, response_headers={"content-type": response["Content-Type"]})
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed


def titles(client, path, **parameters):
    return [entry.title for entry in read_feed(client, path, **parameters).entries]
