package dev.roundtrip.console.web;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.console.remote.Connections;
import dev.roundtrip.console.remote.ServiceException;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Reply;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The console's routes, all under {@code /console} but the first. Each states who may use it, and
 * every form is checked for forgery, so neither can be left out by oversight.
 */
public final class Site {
  public static final int MAX_UPLOAD_MEGABYTES = 16;

  private static final Logger LOG = LoggerFactory.getLogger(Site.class);
  private static final String SIGN_IN = "/console/sign-in";
  private static final String FORGED = "error.forged";
  private static final int MAX_PAGES_AT_ONCE = 32;
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cache-Control", "no-store");

  /** Answers a visit. It may block. */
  @FunctionalInterface
  public interface Page {
    Reply answer(Visit visit);
  }

  private final Router router;
  private final Sessions sessions;
  private final Connections connections;
  private final Path uploads;
  private final Duration refresh;
  private final WorkerExecutor workers;
  private final Submissions submissions = new Submissions();

  public Site(Vertx vertx, Api api, Connections connections, Path uploads, Duration refresh) {
    this.router = api.router();
    this.sessions = new Sessions(vertx, api.tokens(), SteadyClock.SYSTEM);
    this.connections = connections;
    this.uploads = uploads;
    this.refresh = refresh;
    this.workers =
        vertx.createSharedWorkerExecutor("console", MAX_PAGES_AT_ONCE, 5, TimeUnit.MINUTES);
    Assets.addTo(router);
    page(
        SIGN_IN,
        Access.PUBLIC,
        visit ->
            visit.caller().isPresent()
                ? visit.goTo(visit.input().raw("next"))
                : visit.show("signIn", visit.input().raw("next")));
    form(SIGN_IN, Access.PUBLIC, this::signIn);
    form(
        "/console/sign-out",
        Access.PUBLIC,
        visit -> {
          sessions.signOut(visit.context());
          return visit.goTo(SIGN_IN);
        });
    page(
        "/console/language",
        Access.PUBLIC,
        visit -> {
          Preferences.choose(visit.context(), visit.input().choice("to", Words.LANGUAGES));
          return visit.goTo(visit.input().raw("next"));
        });
    page("/console", Access.PUBLIC, visit -> visit.goTo("/"));
  }

  public void page(Section section, Page page) {
    page(section.path(), section.access(), page);
  }

  public void page(String path, Access access, Page page) {
    sessions
        .issueCsrfToken(sessions.open(router.get(path)))
        .handler(context -> serve(context, access, page));
  }

  /** The source of a notice that is kept current. It is empty once there is nothing to tell. */
  public void notice(String path, Access access, Function<Visit, Optional<Notice>> source) {
    page(
        path,
        access,
        visit ->
            source
                .apply(visit)
                .map(notice -> visit.show("notice", notice.following(visit.here())))
                .orElseGet(() -> Reply.of(204, "text/plain", new byte[0])));
  }

  public void form(String path, Access access, Page action) {
    // Without a session it is read too, so that the typing can wait for a sign-in.
    admit(path, access, action, visit -> visit.may(access) || visit.caller().isEmpty());
    post(path, access, BodyHandler.create(false).setBodyLimit(Api.MAX_BODY_BYTES), action);
  }

  /** A form with a file, which is deleted once it has been answered. */
  public void upload(String path, Access access, Page action) {
    BodyHandler body =
        BodyHandler.create(uploads.toString())
            .setDeleteUploadedFilesOnEnd(true)
            .setBodyLimit(MAX_UPLOAD_MEGABYTES * 1024L * 1024);
    admit(path, access, action, visit -> visit.may(access));
    post(path, access, body, action);
  }

  /** Called after the last page is added. */
  public void finish() {
    sessions
        .open(router.route("/console/*"))
        .handler(context -> context.fail(404))
        .failureHandler(
            context -> {
              if (context.response().ended() || context.response().closed()) {
                return; // The upload timed out, or its sender has gone.
              }
              int status =
                  List.of(400, 403, 404, 413).contains(context.statusCode())
                      ? context.statusCode()
                      : 500;
              if (status == 500) {
                LOG.error("A page failed", context.failure());
              }
              // Only the check of a form's token fails a request with 403.
              String why = status == 403 ? FORGED : "error." + status;
              serve(context, Access.PUBLIC, visit -> error(visit, new PageException(status, why)));
            });
  }

  /** Answers whoever is not admitted without reading what they send. */
  private void admit(String path, Access access, Page action, Predicate<Visit> admitted) {
    sessions
        .open(router.post(path))
        .handler(
            context -> {
              if (admitted.test(new Visit(context, sessions, connections, refresh))) {
                context.next();
              } else {
                serve(context, access, action);
              }
            });
  }

  private void post(String path, Access access, BodyHandler body, Page action) {
    Page once = visit -> submissions.once(visit, () -> act(visit, path, action));
    sessions
        .checkCsrfToken(router.post(path).handler(body))
        .handler(context -> serve(context, access, once))
        .failureHandler(
            context -> {
              if (context.statusCode() == 403 && sentByOurForm(context)) {
                // Its session has been replaced. Signing in or out needs none.
                serve(context, access, access == Access.PUBLIC ? once : Site::showAgain);
              } else {
                context.next();
              }
            });
  }

  private static boolean sentByOurForm(RoutingContext context) {
    return Sessions.fromOurPage(context) && context.request().getFormAttribute("here") != null;
  }

  private static Reply showAgain(Visit visit) {
    return visit.again(Notice.of(Tone.WARN, visit.words().say("form.unsent")), Map.of());
  }

  private void serve(RoutingContext context, Access access, Page page) {
    HEADERS.forEach(context.response()::putHeader);
    Visit visit = new Visit(context, sessions, connections, refresh);
    workers
        .executeBlocking(() -> answer(visit, access, page), false)
        .onSuccess(reply -> send(reply, context))
        .onFailure(
            thrown -> {
              if (context.failed()) {
                context.next();
              } else {
                context.fail(thrown);
              }
            });
  }

  private static Reply answer(Visit visit, Access access, Page page) {
    try {
      return visit.may(access) ? page.answer(visit) : turnAway(visit);
    } catch (PageException e) {
      return error(visit, e);
    } catch (ServiceException e) {
      Notice why = Notice.refused(visit.words(), "page", e);
      return e.refusal()
          ? visit.show(e.status(), "error", why)
          : visit.show(503, "error", why.following(visit.here()));
    }
  }

  private static Reply turnAway(Visit visit) {
    if (visit.caller().isEmpty()) {
      if (visit.posted() && sentByOurForm(visit.context())) {
        visit.holdForSignIn();
      }
      return visit.goTo(Urls.of(SIGN_IN, "next", visit.here()));
    }
    return visit.context().normalizedPath().equals("/")
        ? visit.goTo(visit.menu().get(0).path())
        : error(visit, new PageException(403, "error.403"));
  }

  private static Reply act(Visit visit, String path, Page action) {
    String site =
        requireNonNullElse(visit.context().request().getHeader("Sec-Fetch-Site"), "same-origin");
    if (!site.equals("same-origin")) {
      return error(visit, new PageException(403, FORGED));
    }
    Words words = visit.words();
    try {
      return action.answer(visit);
    } catch (PageException e) {
      return visit.again(Notice.of(Tone.BAD, words.say(e.key())), Map.of());
    } catch (ServiceException e) {
      Notice why = Notice.refused(words, path.substring(path.lastIndexOf('/') + 1), e);
      return visit.again(
          e.status() == ServiceException.NO_ANSWER
              ? new Notice(
                  Tone.BAD,
                  words.sentences(List.of(why.text(), words.say("down.unsure"))),
                  why.detail())
              : why,
          Map.of());
    }
  }

  private Reply signIn(Visit visit) {
    try {
      sessions.signIn(visit.context(), visit.input().text("token"));
      return visit.goTo(visit.input().raw("next"));
    } catch (PageException e) {
      // Unlike other forms, this one does not keep what was typed.
      return visit.goTo(visit.here(), Notice.of(Tone.BAD, visit.words().say(e.key())));
    }
  }

  private static Reply error(Visit visit, PageException why) {
    return visit.show(why.status(), "error", Notice.of(Tone.BAD, visit.words().say(why.key())));
  }

  private static void send(Reply reply, RoutingContext context) {
    if (reply.body() instanceof Path file) {
      reply.headers().forEach(context.response()::putHeader);
      context
          .response()
          .putHeader("Content-Type", reply.contentType())
          .sendFile(file.toString())
          .onFailure(context::fail);
    } else {
      reply.sendTo(context.response());
    }
  }
}
