import pytest
from markers import HOSTILE, NAMES, Server


@pytest.fixture
def grade(room):
    """Ana earns 100 from the checks. The others earn 50, by one mistake."""
    for number, name in enumerate(NAMES):
        code = f"# By {name} {HOSTILE}{room.HALF if number else room.RIGHT}"
        room.write({f"{name}_{number}_assignsubmission_file/tiny.py": code}, "class")
    rows = (f"Participant {number},{name},,130" for number, name in enumerate(NAMES))
    room.write({"sheet.csv": "\n".join(["Identifier,Full name,Grade,Maximum grade", *rows])})
    course = room.course("manual: {style: 20, proof: 10}")
    room.grade("--gradebook=sheet.csv", assignment=course)
    return lambda: room.grade("--gradebook=sheet.csv", assignment=course)


@pytest.fixture
def start(grade):
    servers = []

    def start(marker="kim", *options):
        servers.append(Server("--marker", marker, *options))
        return servers[-1]

    yield start
    for server in servers:
        server.process.kill()
        server.process.communicate()


@pytest.fixture
def tab(browser):
    trouble, context = [], browser.new_context()

    def open_tab(server, delay=0, width=1280):
        """Each reply takes `delay` milliseconds, once the page is open."""
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 720})
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(server.address)
        page.wait_for_selector("#marks input:focus")
        slow = {
            "offline": False,
            "latency": delay,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        }
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", slow)
        return page

    yield open_tab
    context.close()
    assert trouble == []
