"""`peerrev serve`, with the baselines' views under /bare/: the same threads, and no middleware."""

import peerrev.cli


def add_bare_views():
    import peerrev.wsgi
    from benchmarks.speed.inside.bare import BareHandler

    site, bare = peerrev.wsgi.application, BareHandler()

    def application(environ, start_response):
        return (bare if environ["PATH_INFO"].startswith("/bare/") else site)(environ, start_response)

    peerrev.wsgi.application = application


if __name__ == "__main__":
    peerrev.cli.main()
else:  # a web process imports its parent's main module before it loads the application
    add_bare_views()
