package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.RoundtripProcess;
import dev.roundtrip.system.Shop;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** What can be checked of deploy/kubernetes.yml without a cluster. */
class KubernetesTest {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\((\\w+)\\)");
  private static final Pattern SERVICE_ADDRESS = Pattern.compile("http://(\\w+):8080");

  /** These classes are generated from Kubernetes' schemas. */
  private static final List<Class<? extends HasMetadata>> KINDS =
      List.of(
          ConfigMap.class,
          StatefulSet.class,
          Service.class,
          PodDisruptionBudget.class,
          PersistentVolumeClaim.class,
          CronJob.class);

  /** Blind to their setters for any field, so that one which the schema lacks is an error. */
  private static final ObjectMapper STRICT =
      new ObjectMapper()
          .setAnnotationIntrospector(
              new JacksonAnnotationIntrospector() {
                @Override
                public Boolean hasAnySetter(Annotated member) {
                  return false;
                }
              });

  private static JsonNode items;

  private final Map<String, Integer> ports = new HashMap<>();

  @BeforeAll
  static void read() throws IOException {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(100);
    Object list =
        new Yaml(options).load(Files.readString(Packaged.PROJECT.resolve("deploy/kubernetes.yml")));
    items = STRICT.valueToTree(list).get("items");
  }

  @Test
  void everyObjectFitsItsSchema() {
    assertThat(KINDS.stream().mapToInt(kind -> all(kind).size()).sum()).isEqualTo(items.size());
  }

  @Test
  void eachServiceIsReachedAndKeptByTheLabelsOfItsOwnPods() {
    for (StatefulSet set : all(StatefulSet.class)) {
      String name = set.getMetadata().getName();
      Map<String, String> labels = set.getSpec().getTemplate().getMetadata().getLabels();

      assertThat(labels)
          .containsEntry("service", name)
          .isEqualTo(set.getSpec().getSelector().getMatchLabels());
      assertThat(all(Service.class))
          .filteredOn(service -> service.getSpec().getSelector().equals(labels))
          .extracting(service -> service.getMetadata().getName())
          .containsExactly(name);
      assertThat(all(PodDisruptionBudget.class))
          .filteredOn(budget -> budget.getSpec().getSelector().getMatchLabels().equals(labels))
          .hasSize(set.getSpec().getReplicas() > 1 ? 1 : 0);
    }
  }

  @Test
  @Tag("heavy")
  void thePodsPassTheirProbesSellAndAreBackedUpAsPlainProcesses() throws IOException {
    List<RoundtripProcess> pods = new ArrayList<>();
    try (Deployment secret = Deployment.onOnePartition()) {
      for (StatefulSet set : all(StatefulSet.class)) {
        pods.add(
            start(
                set.getSpec().getTemplate(), set.getMetadata().getName(), secret, Folders.next()));
      }
      for (StatefulSet set : all(StatefulSet.class)) {
        Container container = set.getSpec().getTemplate().getSpec().getContainers().get(0);
        Shop kubelet = new Shop(urlOf(set.getMetadata().getName()));
        for (Probe probe :
            List.of(
                container.getStartupProbe(),
                container.getLivenessProbe(),
                container.getReadinessProbe())) {
          eventually()
              .ignoreExceptions()
              .until(() -> kubelet.get(probe.getHttpGet().getPath()).status() == 200);
        }
      }
      Deployment.operatorAt(urlOf("inventory")).setStock("MUG", 1);
      JsonNode view = Deployment.operatorAt(urlOf("order")).place(order("ORD-1", "MUG", 1));
      Path volume = Folders.next();
      PodTemplateSpec job =
          all(CronJob.class).get(0).getSpec().getJobTemplate().getSpec().getTemplate();
      RoundtripProcess backup = start(job, "backup", secret, volume);
      pods.add(backup);

      assertThat(view.get("status").asText()).isEqualTo("COMPLETED");
      assertThat(backup.exitStatus()).as(backup::output).isZero();
      assertThat(volume.resolve("backup")).isNotEmptyDirectory();
    } finally {
      pods.forEach(RoundtripProcess::close);
    }
  }

  /** Only addresses, ports and the volume's folder differ from the pod's. */
  private RoundtripProcess start(PodTemplateSpec pod, String name, Deployment secret, Path volume) {
    Container container = pod.getSpec().getContainers().get(0);
    Map<String, String> environment = new HashMap<>(all(ConfigMap.class).get(0).getData());
    environment.replaceAll(
        (key, value) -> SERVICE_ADDRESS.matcher(value).replaceAll(found -> urlOf(found.group(1))));
    secret.settings.forEach(
        (key, value) ->
            environment.put("ROUNDTRIP_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
    environment.put("ROUNDTRIP_STATE_DIR", volume.toString());
    UnaryOperator<String> here =
        text ->
            VARIABLE
                .matcher(text)
                .replaceAll(found -> environment.get(found.group(1)))
                .replace("8080", portOf(name).toString())
                .replace("/data", volume.toString());
    Map<String, String> fields =
        Map.of("status.podIP", "127.0.0.1", "metadata.labels['service']", name);
    for (EnvVar variable : container.getEnv()) {
      environment.put(
          variable.getName(),
          variable.getValue() == null
              ? fields.get(variable.getValueFrom().getFieldRef().getFieldPath())
              : here.apply(variable.getValue()));
    }
    return RoundtripProcess.startWith(
        environment, container.getArgs().stream().map(here).toArray());
  }

  private String urlOf(String service) {
    return "http://127.0.0.1:" + portOf(service);
  }

  private Integer portOf(String service) {
    return ports.computeIfAbsent(service, first -> EmbeddedBroker.freePort(0));
  }

  private static <T extends HasMetadata> List<T> all(Class<T> kind) {
    return items
        .valueStream()
        .filter(item -> item.get("kind").asText().equals(HasMetadata.getKind(kind)))
        .filter(item -> item.get("apiVersion").asText().equals(HasMetadata.getApiVersion(kind)))
        .map(item -> STRICT.convertValue(item, kind))
        .toList();
  }
}
