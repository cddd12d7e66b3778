"""The term's page, and each student's."""

import pytest

PRINTS = "def double(n): print(2 * n)\ndef negate(n): return -n\n"
NAME = "<script>alert(1)</script> Sample"


@pytest.fixture
def graded(term, room):
    term.plan([{}, {}, {}, {"manual": "{style: 5}"}], "roster: roster.csv\nslip_days: 2")
    room.write({"roster.csv": f"login,name\nana,Ana Sample\nbo,Bo Sample\ncy,{NAME}"})
    for week in 1, 2, 3, 4:
        room.write({"ana.py": room.RIGHT, "bo.py": PRINTS if week > 1 else room.RIGHT}, f"w{week}")
    room.write({"w1/cy.py": room.RIGHT})
    term.run()
    return room.out


@pytest.mark.slow
def test_it_shows_who_and_what_needs_the_instructor(graded, browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((graded / "index.html").as_uri())

    def under(heading):
        return page.locator("section", has_text=heading).locator("li").all_inner_texts()

    assert under("Weeks still to mark") == ["week4: 2 marks to give"]
    assert under("Missing work") == [f"{NAME}: week2, week3, week4"]
    assert under("Falling behind") == [
        f"{NAME}: 0% lately, and 50% before",
        "Bo Sample: 50% lately, and 100% before",
    ]
    recurring = page.locator(".recurring").inner_text()
    assert "Prints the answer" in recurring and "1 made it in more than one week" in recurring
    width = "document.documentElement.scrollWidth"
    assert page.evaluate(width) <= 360
    page.locator(".totals a", has_text="Bo Sample").click()
    assert "Total so far\n66.67%" in page.locator("header").inner_text()
    assert page.evaluate(width) <= 360
