package dev.roundtrip.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.console.remote.Connections;
import dev.roundtrip.console.remote.Services;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Caller;
import dev.roundtrip.runtime.http.Reply;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One request for a page: who asks, in which language, and the ways to answer. */
public final class Visit {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);
  private static final Pattern OUR_PAGES = Pattern.compile("/(console/[a-z/.-]+)?(\\?[!-~]*)?");

  private final RoutingContext context;
  private final Sessions sessions;
  private final Connections connections;
  private final Optional<Sessions.Person> person;
  private final Words words;
  private Sessions.@Nullable Carried carried;

  Visit(RoutingContext context, Sessions sessions, Connections connections) {
    this.context = context;
    this.sessions = sessions;
    this.connections = connections;
    this.person = sessions.personOf(context);
    this.words = Preferences.wordsFor(context);
  }

  public Words words() {
    return words;
  }

  public Optional<Caller> caller() {
    return person.map(Sessions.Person::caller);
  }

  public boolean may(Access access) {
    return access == Access.PUBLIC
        || caller().filter(caller -> access.admits(caller.role())).isPresent();
  }

  public boolean signedIn() {
    return sessions.needed() && person.isPresent();
  }

  public List<Section> menu() {
    return caller().stream()
        .flatMap(caller -> Section.of(caller.role()).stream())
        .filter(section -> section != Section.SANDBOX || connections.hasSandbox())
        .toList();
  }

  public Services services() {
    return connections.as(person.orElseThrow().token());
  }

  /** The form that was posted, or else the query. */
  public Input input() {
    return new Input(posted() ? context.request().formAttributes() : context.queryParams());
  }

  /** The file that came with the form, if one was chosen. */
  public Optional<Buffer> upload() {
    return context.fileUploads().stream()
        .filter(file -> file.size() > 0)
        .findFirst()
        .map(file -> context.vertx().fileSystem().readFileBlocking(file.uploadedFileName()));
  }

  /** The page that is shown, or that the form was on. */
  public String here() {
    return ours(posted() ? input().raw("here") : context.request().uri());
  }

  public String csrf() {
    return Sessions.csrfTokenOf(context);
  }

  public Optional<Notice> notice() {
    return Optional.ofNullable(collected().notice());
  }

  /** What the last form left: all that was typed, if it was refused. */
  public Input carried() {
    return new Input(collected().values());
  }

  /** A field's value: as it was typed if the form was refused, or else as it is stored. */
  public String typed(String field, @Nullable Object stored) {
    String usual =
        stored instanceof BigDecimal number ? number.toPlainString() : Objects.toString(stored, "");
    return requireNonNullElse(collected().values().get(field), usual);
  }

  public Reply show(String template, Object page) {
    return show(200, template, page);
  }

  Reply show(int status, String template, Object page) {
    StringOutput html = new StringOutput();
    TEMPLATES.render(template + ".jte", Map.of("visit", this, "page", page), html);
    return Reply.of(status, "text/html; charset=utf-8", html.toString().getBytes(UTF_8));
  }

  /** Goes to one of the console's pages, and never anywhere else. */
  public Reply goTo(String page) {
    return leaveFor(ours(page));
  }

  /** Goes to an address that the settings gave. Never pass it one from a request. */
  public static Reply leaveFor(String address) {
    return Reply.of(303, "text/plain", new byte[0]).with("Location", address);
  }

  /** One of the console's pages, as this browser reaches it from another site. */
  public String addressOf(String page) {
    return (Sessions.overHttps(context) ? "https://" : "http://")
        + context.request().authority()
        + page;
  }

  /** Returns to the form's page, which says what was done. */
  public Reply done(String key, Object... values) {
    return goTo(here(), Notice.of(Tone.GOOD, words.say(key, values)));
  }

  public Reply goTo(String page, Notice notice) {
    sessions.carry(context, new Sessions.Carried(notice, MultiMap.caseInsensitiveMultiMap()));
    return goTo(page);
  }

  /** Returns to the form's page, with all that was typed and these values besides. */
  public Reply again(@Nullable Notice notice, Map<String, String> more) {
    MultiMap values = MultiMap.caseInsensitiveMultiMap().addAll(context.request().formAttributes());
    more.forEach(values::set);
    sessions.carry(context, new Sessions.Carried(notice, values));
    return goTo(here());
  }

  /** A download, of bytes or of a file's {@link Path}. */
  public static Reply attachment(String name, Object content) {
    String type = name.endsWith(".csv") ? "text/csv" : "text/html";
    return new Reply(
        200,
        type + "; charset=utf-8",
        content,
        Map.of("Content-Disposition", "attachment; filename=\"" + name + "\""));
  }

  private Sessions.Carried collected() {
    if (carried == null) {
      // A page that refreshes itself must not take the notice meant for another.
      boolean refresh = context.request().getHeader("Roundtrip-Refresh") != null;
      Sessions.Carried none = new Sessions.Carried(null, MultiMap.caseInsensitiveMultiMap());
      carried = refresh ? none : sessions.collect(context).orElse(none);
    }
    return carried;
  }

  RoutingContext context() {
    return context;
  }

  boolean posted() {
    return context.request().method().equals(HttpMethod.POST);
  }

  /** The page if it is one of the console's, or else the first. */
  public static String ours(String page) {
    return OUR_PAGES.matcher(page).matches() ? page : "/";
  }
}
