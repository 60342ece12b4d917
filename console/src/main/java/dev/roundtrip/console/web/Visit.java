package dev.roundtrip.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request for a page: who asks, in which language, and the ways to answer. */
public final class Visit {
  /** The field in which the script sends what was typed into the page's other forms. */
  static final String KEPT = "kept";

  /** The field in which a form that undoes something names its own address. */
  private static final String UNDO = "undo";

  private static final List<String> GUARD = List.of("csrf", "here", "submission", KEPT);
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);
  private static final Pattern OUR_PAGES = Pattern.compile("/(console/[a-z/.-]+)?(\\?[!-~]*)?");

  private final RoutingContext context;
  private final Sessions sessions;
  private final Connections connections;
  private final Duration refresh;
  private final Optional<Sessions.Person> person;
  private final Words words;
  private final String submission = UUID.randomUUID().toString();
  private @Nullable Carried carried;
  private @Nullable Carried left;
  private @Nullable Edits edits;

  Visit(RoutingContext context, Sessions sessions, Connections connections, Duration refresh) {
    this.context = context;
    this.sessions = sessions;
    this.connections = connections;
    this.refresh = refresh;
    this.person = sessions.personOf(context);
    this.words = Preferences.wordsFor(context);
  }

  public Words words() {
    return words;
  }

  /** How long a live page waits between two refreshes. */
  public Duration refresh() {
    return refresh;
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
  public Optional<Path> uploadedFile() {
    return context.fileUploads().stream()
        .filter(file -> file.size() > 0)
        .findFirst()
        .map(file -> Path.of(file.uploadedFileName()));
  }

  /** The bytes of {@link #uploadedFile}. */
  public Optional<Buffer> upload() {
    return uploadedFile()
        .map(file -> context.vertx().fileSystem().readFileBlocking(file.toString()));
  }

  /** The page that is shown, or that the form was on. */
  public String here() {
    return ours(posted() ? input().raw("here") : context.request().uri());
  }

  public String csrf() {
    return Sessions.csrfTokenOf(context);
  }

  /** Tells this showing of the page's forms from any other. */
  public String submission() {
    return submission;
  }

  /** The form that takes back what was just done. One that failed is offered again. */
  public Optional<Undo> undo() {
    return Stream.of(collected().undo(), collected().values())
        .filter(fields -> fields.contains(UNDO))
        .findFirst()
        .map(
            fields ->
                new Undo(
                    ours(fields.get(UNDO)),
                    fields.entries().stream()
                        .filter(field -> !GUARD.contains(field.getKey()))
                        .toList()));
  }

  public Edits edits() {
    if (edits == null) {
      edits = new Edits(carried());
    }
    return edits;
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
    return edits().value(field, usual);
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
    return Sessions.originOf(context) + page;
  }

  /** Returns to the form's page, which says what was done. */
  public Reply done(String key, Object... values) {
    return goTo(here(), Notice.of(Tone.GOOD, words.say(key, values)));
  }

  public Reply goTo(String page, Notice notice) {
    return goTo(page, notice, Carried.noFields());
  }

  /** Goes to a page that says what was removed, with a button that brings it back. */
  public Reply goTo(String page, Notice notice, Undo undo) {
    MultiMap fields = Carried.noFields().add(UNDO, undo.path());
    undo.fields().forEach(field -> fields.add(field.getKey(), field.getValue()));
    return goTo(page, notice, fields);
  }

  private Reply goTo(String page, Notice notice, MultiMap undo) {
    leave(new Carried(notice, page.equals(here()) ? kept() : Carried.noFields(), undo));
    return goTo(page);
  }

  /** Returns to the form's page, with all that was typed and these values besides. */
  public Reply again(@Nullable Notice notice, Map<String, String> more) {
    MultiMap values = allTyped();
    more.forEach(values::set);
    leave(new Carried(notice, values));
    return goTo(here());
  }

  /** Keeps all that was typed, to show it on the form's page once somebody has signed in. */
  void holdForSignIn() {
    sessions.hold(
        context, here(), new Carried(Notice.of(Tone.WARN, words.say("form.unsent")), allTyped()));
    leave(new Carried(Notice.of(Tone.WARN, words.say("signin.again")), Carried.noFields()));
  }

  private MultiMap allTyped() {
    MultiMap own = context.request().formAttributes();
    MultiMap values = kept();
    own.names().forEach(values::remove);
    return values.addAll(own).remove(KEPT);
  }

  private MultiMap kept() {
    MultiMap values = Carried.noFields();
    new QueryStringDecoder(input().raw(KEPT), false).parameters().forEach(values::add);
    return values;
  }

  void leave(Carried what) {
    left = what;
    sessions.carry(context, what);
  }

  /** What this visit has left for the next page. */
  Optional<Carried> left() {
    return Optional.ofNullable(left);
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

  private Carried collected() {
    if (carried == null) {
      // A page that refreshes itself must not take the notice meant for another.
      boolean refresh = context.request().getHeader("Roundtrip-Refresh") != null;
      Carried none = new Carried(null, Carried.noFields());
      carried = refresh ? none : sessions.collect(context, here()).orElse(none);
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
