package dev.roundtrip.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.Json;
import dev.roundtrip.system.deploy.Listener.Answer;
import dev.roundtrip.system.deploy.Listener.Call;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Answers as Confluent's registry does. Its ids overlap Roundtrip's own, and mean other schemas.
 */
public final class ModelRegistry implements AutoCloseable {
  public static final String CREDENTIALS = "shop:secret";
  static final int FIRST_ID = 3;

  private static final String BASE = "/apis/ccompat/v7";
  private static final String BASIC =
      "Basic " + Base64.getEncoder().encodeToString(CREDENTIALS.getBytes(UTF_8));

  volatile boolean readsFail;
  volatile boolean forgetful;

  private final Listener listener = new Listener();
  private final List<String> schemas = new ArrayList<>();
  private final Map<String, List<Integer>> subjects = new HashMap<>();

  public ModelRegistry() throws IOException {
    listener.answer = this::answer;
  }

  public String url() {
    return listener.url() + BASE;
  }

  /** The ids of a subject's versions, oldest first. */
  public synchronized List<Integer> versionsOf(String subject) {
    return List.copyOf(subjects.getOrDefault(subject, List.of()));
  }

  /** As another registry would, it gives the same ids to other schemas. */
  synchronized void renumber() {
    forgetful = false;
    Collections.reverse(schemas);
  }

  private synchronized Answer answer(Call call) {
    String[] path = call.path().substring(BASE.length() + 1).split("/", -1);
    if (!BASIC.equals(call.headers().getFirst("Authorization"))) {
      return new Answer(401, "{}");
    }
    if (path[0].equals("schemas")) {
      int index = Integer.parseInt(path[2]) - FIRST_ID;
      if (index >= schemas.size() || forgetful) {
        return new Answer(404, "{\"error_code\": 40403}");
      }
      String schema = schemas.get(index);
      return new Answer(
          readsFail ? 503 : 200, Json.MAPPER.createObjectNode().put("schema", schema).toString());
    }
    String schema = call.json().get("schema").asText();
    boolean registering = path.length == 3;
    if (registering && !schemas.contains(schema)) {
      schemas.add(schema);
    }
    int id = schemas.indexOf(schema) + FIRST_ID;
    if (registering && !versionsOf(path[1]).contains(id)) {
      subjects.computeIfAbsent(path[1], first -> new ArrayList<>()).add(id);
    }
    return versionsOf(path[1]).contains(id)
        ? new Answer(200, "{\"id\": " + id + "}")
        : new Answer(404, "{\"error_code\": 40401}");
  }

  @Override
  public void close() {
    listener.close();
  }
}
