REPORT = (
    "Customers in 2024\nID,gender_cd,rate,age,spend\n"
    + "".join(f"{n},{n % 3 * 4},0.3,{20 + n * 7 % 50},{10 * n}\n" for n in range(30))
    + "Total,,,,99\n"
)


def test_explore_says_what_was_left_out_and_asks_about_a_doubtful_row(page):
    page.upload(REPORT)
    assert (page.stage("rows"), "may not be a customer" in page.find("#notes").text) == (31, True)
    page.click("#notes .cures button")
    said = page.find("#notes").text
    assert (page.stage("rows"), "may not be a customer" in said) == (30, False)
    for words in ("1 title row skipped", "A doubtful row was skipped", "gender_cd (coded)"):
        assert words in said
