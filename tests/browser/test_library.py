import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import PHONE, click_twice, leave_by_script, sign_up
from tests.support.factories import PASSWORD
from tests.support.libraries import FILES, bib
from tests.support.processes import CHROMIUM

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.mark.firefox
def test_a_reader_cites_and_saves_in_place_and_is_asked_before_a_note_is_lost(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    sign_up(page)
    card = page.locator("article[data-paper]").nth(1)
    address, paper = page.url, card.get_attribute("data-paper")

    card.locator("[data-action=cite]").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"@misc{{invented-{paper},")
    page.keyboard.press("Escape")
    expect(card.locator("[data-action=cite]")).to_be_focused()

    save = card.locator("[data-action=save]")
    for label in ("Saved", "Save", "Saved"):
        save.click()
        expect(save).to_have_text(label)
    assert page.url == address

    page.goto("/library/")
    page.get_by_text("Add a note").click()
    page.get_by_label("Your note on").fill("For Tuesday")
    page.get_by_role("button", name="Keep the note").click()
    expect(page.locator(".note-text")).to_have_text("For Tuesday")
    page.locator("[data-action=save]").click()
    page.get_by_role("button", name="Remove it and the note").click()
    expect(page.get_by_text("Your library is empty")).to_be_visible()


def import_three(page):
    page.goto("/library/")
    page.get_by_label("Or choose a file").set_input_files(FILES / "zotero.bib")
    page.get_by_role("button", name="Preview the import").click()
    click_twice(page, page.get_by_role("button", name="Add to my library"))
    expect(page.get_by_role("heading", name="3 papers added")).to_be_visible()
    page.get_by_role("link", name="Open your library").click()


def type_note(card, text):
    card.locator(".library-note summary").click()
    card.get_by_label("Your note on").fill(text)


def test_keeping_a_note_spares_another_open_one_and_a_second_tab_loses_nothing(page):
    sign_up(page)
    import_three(page)
    other_tab = page.context.new_page()
    other_tab.goto("/library/")

    first, second = page.locator("article").nth(1), page.locator("article").nth(2)
    type_note(first, "One")
    type_note(second, "Two")
    click_twice(page, first.get_by_role("button", name="Keep the note"))
    expect(first.locator(".note-text")).to_have_text("One")
    expect(second.get_by_label("Your note on")).to_have_value("Two")

    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => location.assign('/papers/'))")
    leaving.value.dismiss()
    expect(second.get_by_label("Your note on")).to_have_value("Two")

    old = other_tab.locator("article").nth(1)
    type_note(old, "Unaware")
    old.get_by_role("button", name="Keep the note").click()
    expect(old.locator(".other-note")).to_have_text("One")
    other_tab.wait_for_timeout(1000)  # or the next click would count as half of a double one
    old.get_by_role("button", name="Keep both").click()
    expect(old.locator(".note-text")).to_have_text("One Unaware")


def test_without_scripts_a_file_is_imported_and_notes_are_written_one_at_a_time(open_page):
    page = open_page(java_script_enabled=False)
    sign_up(page)
    import_three(page)
    expect(page.locator(".library-note summary").first).to_be_hidden()
    page.get_by_role("link", name="Edit the note or tags").last.click()
    page.get_by_label("Your note on").fill("By hand")
    page.get_by_label("Tags, with commas").fill("Thesis")
    page.get_by_role("button", name="Save and go back").click()
    page.locator("article").get_by_role("link", name="thesis").click()
    expect(page.locator(".note-text")).to_have_text("By hand")


def test_a_tags_live_address_is_copied_with_one_press(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    sign_up(page)
    import_three(page)
    card = page.locator("article").nth(1)
    type_note(card, "Private")
    card.get_by_label("Tags, with commas").fill("aardvark")
    card.get_by_role("button", name="Keep the note").click()
    expect(card.get_by_role("link", name="aardvark")).to_be_visible()
    page.goto("/library/tags/")
    page.get_by_role("link", name="Link or").first.click()
    page.get_by_role("button", name="Make an address").click()
    page.get_by_role("button", name="Copy the address").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    bibtex = open_page().request.get(page.evaluate("navigator.clipboard.readText()")).text()
    assert bibtex.count("@") == 1 and "Private" not in bibtex


def test_a_note_typed_on_a_papers_page_outlives_the_session(page):
    handle = sign_up(page)
    page.locator("article[data-paper] h3 a").first.click()
    type_note(page.locator("article.paper"), "Typed late")
    page.context.clear_cookies(name="sample_sessionid")
    page.get_by_role("button", name="Keep the note").click()
    page.locator("[name=login]").fill(handle)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Send it now").click()
    expect(page.locator(".note-text")).to_have_text("Typed late")


def test_a_long_tag_leaves_its_count_and_link_on_one_line(open_page):
    page = open_page(**PHONE)
    sign_up(page, then="/library/import/")
    page.get_by_label("Paste arXiv ids").fill(bib("hers", "Pollen", keywords=f"{'long ' * 18}, {'x' * 90}"))
    for name in "Preview the import", "Add to my library":
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()
        page.wait_for_timeout(1000)  # or the next click is taken for half of a double one
    page.goto("/library/tags/")
    boxes = [each.bounding_box() for each in page.locator(".row > * + *").all()]
    assert len(boxes) == 4
    assert all(box["height"] < 25 and box["x"] + box["width"] <= PHONE["viewport"]["width"] for box in boxes)


@pytest.mark.parametrize("keeps_pages", [True, False], ids=["back/forward cache", "none"])
def test_a_page_behind_back_shows_what_is_saved_and_does_what_it_shows(browser, site, keeps_pages):
    buttons = "[...document.querySelectorAll('[form=save-form]')]"

    def wait_for(*labels):  # by script, since Playwright's locators lose a page that comes out of that cache
        shown = f"{buttons}.slice(0, 3).map(button => button.textContent.trim()).join()"
        page.wait_for_function(f"() => {shown} == '{','.join(labels)}'", timeout=8000)

    unwanted = ["--disable-back-forward-cache"] if keeps_pages else []
    with browser.browser_type.launch(executable_path=CHROMIUM, ignore_default_args=unwanted) as chromium:
        page = chromium.new_page(base_url=site)
        sign_up(page)
        page.evaluate(f"{buttons}[0].click()")
        wait_for("Saved", "Save", "Save")
        page.reload()
        page.evaluate(f"window.wasKept = true; {buttons}[1].click()")
        wait_for("Saved", "Saved", "Save")
        page.goto("/library/")
        page.evaluate(f"{buttons}[1].click()")
        wait_for("Saved", "Save")
        leave_by_script(page, "history.back()", until="location.pathname != '/library/'")
        wait_for("Save", "Saved", "Save")
        assert page.evaluate("window.wasKept ?? false") == keeps_pages
        page.evaluate(f"{buttons}.slice(0, 2).forEach(button => button.click())")
        wait_for("Saved", "Save", "Save")
        assert page.request.get("/library/export.bib").text().count("@misc") == 1


def test_a_save_after_the_session_ended_says_so_and_is_offered_again(page):
    handle = sign_up(page)
    address = page.url
    page.context.clear_cookies(name="sample_sessionid")
    page.locator("[data-action=save]").first.click()
    page.locator("[name=login]").fill(handle)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("so nothing was saved")).to_be_visible()
    page.wait_for_timeout(1000)  # or the next click is taken for half of a double one
    page.get_by_role("button", name="Save and go back").click()
    expect(page.locator("[data-action=save]").first).to_have_text("Saved")
    assert page.url.startswith(f"{address}#")


def test_a_visitor_cites_one_paper_after_another_by_key_even_without_https(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/papers/cs.DC/")
    page.evaluate("navigator.clipboard.writeText = undefined")
    for card in page.locator("article[data-paper]").all()[:2]:
        card.locator("[data-action=cite]").click()
        expect(page.get_by_role("button", name="Copy")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert card.get_attribute("data-paper") in page.evaluate("navigator.clipboard.readText()")
        page.get_by_role("button", name="Close").click()
        expect(page.locator("#citation")).to_be_hidden()
