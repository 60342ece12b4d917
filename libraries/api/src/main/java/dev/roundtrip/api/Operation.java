package dev.roundtrip.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One route, declared once. The server refuses whatever is not declared here, the client builds its
 * request from it, and the OpenAPI document describes it.
 *
 * @param id its name in the document. Without one it is left out
 * @param path as OpenAPI writes it: {@code /orders/{id}}
 * @param body a record, {@code Void} for none, or {@code byte[]} for a file
 * @param otherStatuses those besides 200 that come with the answer, and what each means
 */
public record Operation<B, A>(
    String id,
    String method,
    String path,
    String summary,
    Class<B> body,
    Class<A> answer,
    String answerMediaType,
    List<Parameter> parameters,
    Map<Integer, String> otherStatuses,
    Set<Trait> traits) {
  public static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");

  /** What sets an operation apart. */
  public enum Trait {
    /** {@code Prefer: wait} holds its answer. */
    WAITS,
    /** With {@code If-Match}, it changes only what still has that ETag. */
    CHECKS_VERSION,
    /** No body is the same as an empty object. */
    BODY_OPTIONAL,
    /** It speaks somebody else's protocol, whose clients may send what we do not know. */
    FOREIGN,
    /** Pages of other web sites may call it, and its endpoint decides which. */
    CROSS_ORIGIN
  }

  public static <A> Operation<Void, A> get(
      String id, String path, String summary, Class<A> answer) {
    return of("GET", id, path, summary, Void.class, answer);
  }

  public static <B, A> Operation<B, A> post(
      String id, String path, String summary, Class<B> body, Class<A> answer) {
    return of("POST", id, path, summary, body, answer);
  }

  public static <B, A> Operation<B, A> put(
      String id, String path, String summary, Class<B> body, Class<A> answer) {
    return of("PUT", id, path, summary, body, answer);
  }

  public static <A> Operation<Void, A> delete(
      String id, String path, String summary, Class<A> answer) {
    return of("DELETE", id, path, summary, Void.class, answer);
  }

  public static <B, A> Operation<B, A> of(
      String method, String id, String path, String summary, Class<B> body, Class<A> answer) {
    return new Operation<>(
        id, method, path, summary, body, answer, "application/json", List.of(), Map.of(), Set.of());
  }

  public Operation<B, A> taking(Parameter... more) {
    List<Parameter> all = Stream.concat(parameters.stream(), Stream.of(more)).toList();
    return new Operation<>(
        id, method, path, summary, body, answer, answerMediaType, all, otherStatuses, traits);
  }

  public Operation<B, A> that(Trait... all) {
    return new Operation<>(
        id,
        method,
        path,
        summary,
        body,
        answer,
        answerMediaType,
        parameters,
        otherStatuses,
        Set.of(all));
  }

  public Operation<B, A> answeringAs(String mediaType) {
    return new Operation<>(
        id, method, path, summary, body, answer, mediaType, parameters, otherStatuses, traits);
  }

  public Operation<B, A> alsoAnswering(Map<Integer, String> statuses) {
    return new Operation<>(
        id, method, path, summary, body, answer, answerMediaType, parameters, statuses, traits);
  }

  /** The operation as a server has it that serves one value of a path's parameter. */
  public Operation<B, A> only(String name, String value) {
    return new Operation<>(
        id + "_" + value,
        method,
        path.replace("{" + name + "}", value),
        summary,
        body,
        answer,
        answerMediaType,
        parameters,
        otherStatuses,
        traits);
  }

  public boolean foreign() {
    return traits.contains(Trait.FOREIGN);
  }

  public Optional<Parameter> parameter(String name) {
    return parameters.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** A call without a body. The ids fill the path's parameters, in order. */
  public Call<A> of(String... ids) {
    return new Call<>(this, pathOf(ids), Map.of(), null, null);
  }

  /** A call with a body. */
  public Call<A> with(B content, String... ids) {
    return new Call<>(this, pathOf(ids), Map.of(), content, null);
  }

  private String pathOf(String... ids) {
    if (PATH_PARAMETER.matcher(path).results().count() != ids.length) {
      throw new IllegalArgumentException(path + " does not take " + ids.length + " ids");
    }
    java.util.Iterator<String> rest = List.of(ids).iterator();
    return PATH_PARAMETER.matcher(path).replaceAll(place -> Call.escape(rest.next()));
  }
}
