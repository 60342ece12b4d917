package dev.roundtrip.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Somebody at the console or the shop, in headless Chromium. Closing fails if a script broke, the
 * content security policy was violated, or anything was asked of another address.
 */
final class Person implements AutoCloseable {
  private static final int PATIENCE_MS = 90_000;

  /** The first is Chromium without its windows, which takes far less CPU. */
  private static final List<String> PROGRAMS = List.of("chromium-headless-shell", "chromium");

  private static Browser browser;

  final Page page;
  private final String url;
  private final List<String> faults = new ArrayList<>();
  private final List<String> servers = new ArrayList<>();
  private final List<String> standIns = new ArrayList<>();

  Person(String url, String locale) {
    this.url = url;
    servers.add(url);
    this.page =
        browser
            .newContext(
                new Browser.NewContextOptions()
                    .setLocale(locale)
                    .setTimezoneId("Asia/Tokyo")
                    .setBaseURL(url))
            .newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.onPageError(faults::add);
    page.onConsoleMessage(
        message -> {
          if (message.text().contains("Content Security Policy")) {
            faults.add(message.text());
          }
        });
    page.onRequest(
        request -> {
          if (servers.stream().noneMatch(request.url()::startsWith)
              && !standIns.contains(request.url())) {
            faults.add("asked for " + request.url());
          }
        });
  }

  /** Skips the test without Chromium, unless {@code -Dbrowser.required} makes that a failure. */
  static void needsABrowser() {
    if (browser != null) {
      return;
    }
    Optional<Path> chromium =
        PROGRAMS.stream()
            .flatMap(
                program ->
                    Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getenv("PATH"))
                        .map(folder -> Path.of(folder, program)))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        chromium.isPresent() || Boolean.getBoolean("browser.required"), "chromium is not on PATH");
    assertThat(chromium).as("chromium on PATH").isPresent();
    Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
    browser =
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium.orElseThrow()));
  }

  static Person signedIn(String token, String locale) {
    return new Person(ConsoleShop.DEV.url(), locale).signIn(token);
  }

  /** By way of a link to that page, which saves drawing the overview first. */
  static Person signedInAt(String path, String token, String locale) {
    return new Person(ConsoleShop.DEV.url(), locale).opens(path).entersToken(token);
  }

  Person signIn(String token) {
    return opens("/console/sign-in").entersToken(token);
  }

  /** By the keyboard alone. */
  private Person entersToken(String token) {
    page.locator("input:focus").fill(token);
    page.keyboard().press("Enter");
    page.locator(".who, .notice.bad:visible").first().waitFor();
    return this;
  }

  /** The browser gets this script in place of the one at that address, which it never asks. */
  Person withStandIn(String address, String script) {
    standIns.add(address);
    page.route(
        address,
        route ->
            route.fulfill(
                new Route.FulfillOptions().setContentType("text/javascript").setBody(script)));
    return this;
  }

  /** The pages may ask this server too. */
  Person alsoAsking(String server) {
    servers.add(server);
    return this;
  }

  Person opens(String path) {
    page.navigate(path);
    return this;
  }

  Person follows(String link) {
    link(link).click();
    return this;
  }

  Person presses(String button) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(button).setExact(true))
        .click();
    return this;
  }

  /** As two clicks do that both come before any answer. Returns the page that each leads to. */
  List<String> sendsTwice(String form) {
    List<?> pages =
        (List<?>)
            page.locator(form)
                .evaluate(
                    """
                    form => Promise.all([1, 2].map(() =>
                      fetch(form.getAttribute("action"), {method: "POST", body: new URLSearchParams(new FormData(form))})
                        .then(answer => answer.url)))
                    """);
    return pages.stream().map(address -> address.toString().substring(url.length())).toList();
  }

  Person types(String label, String text) {
    field(label).fill(text);
    return this;
  }

  /** The last field whose label starts so. */
  Locator field(String label) {
    return page.getByLabel(Pattern.compile("^\\s*" + label)).last();
  }

  Person sees(String text) {
    return sees("main", text);
  }

  /** Waits for it. */
  Person sees(String selector, String text) {
    PlaywrightAssertions.assertThat(page.locator(selector)).containsText(text);
    return this;
  }

  /** The numbers on the page that are split over lines, or that stick out of their card. */
  List<?> brokenNumbers() {
    return (List<?>)
        page.evaluate(
            """
            [...document.querySelectorAll(":is(.tile, .card) *")].flatMap(element =>
              [...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).flatMap(node =>
                [...node.data.matchAll(/[0-9][0-9,.]*[0-9]/g)].filter(number => {
                  const range = new Range();
                  range.setStart(node, number.index);
                  range.setEnd(node, number.index + number[0].length);
                  const lines = [...range.getClientRects()];
                  const card = element.closest(".tile, .card").getBoundingClientRect();
                  return lines.length > 1 || lines.some(line => line.right > card.right);
                }).map(number => number[0])))
            """);
  }

  String downloads(String link) throws IOException {
    Download download = page.waitForDownload(() -> link(link).click());
    return Files.readString(download.path());
  }

  private Locator link(String name) {
    return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true))
        .first();
  }

  @Override
  public void close() {
    page.context().close();
    assertThat(faults).isEmpty();
  }
}
