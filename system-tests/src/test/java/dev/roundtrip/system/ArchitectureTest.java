package dev.roundtrip.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
  private static final List<MavenModule> MODULES = MavenModule.all();

  /** Chosen by name, because other modules' test jars are on the class path too. */
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .importPackages("dev.roundtrip")
          .that(
              DescribedPredicate.describe(
                  "main code",
                  type ->
                      MODULES.stream()
                          .anyMatch(
                              module ->
                                  module.classes().contains(type.getName().split("\\$", -1)[0]))));

  private static final String FOR_A_SERVICE =
      "base schemas api tables topics http streams saga runtime ";
  private static final String SERVICES =
      "order-service inventory-service payment-service shipping-service qa-service ";

  /** What each module may use. Services meet only through Kafka. */
  private static final Map<String, String> ARROWS =
      Map.ofEntries(
          entry("base", ""),
          entry("broker", ""),
          entry("coalescer", ""),
          entry("logs", "base"),
          entry("schemas", "base"),
          entry("tables", "base"),
          entry("api", "base schemas"),
          entry("topics", "base schemas"),
          entry("http", "base api"),
          entry("importer", "base schemas api tables"),
          entry("streams", "base schemas api topics http"),
          entry("saga", "base schemas api topics http streams"),
          entry("runtime", "base logs schemas api topics http streams saga"),
          entry("order-service", FOR_A_SERVICE),
          entry("inventory-service", FOR_A_SERVICE),
          entry("payment-service", FOR_A_SERVICE),
          entry("shipping-service", FOR_A_SERVICE),
          entry("qa-service", FOR_A_SERVICE + "coalescer"),
          entry("sandbox", FOR_A_SERVICE),
          entry("fraud-check", FOR_A_SERVICE),
          // A shop copies it, so it has only what a shop has.
          entry("storefront", "api"),
          // Without api: the audit is the cross-check, so it derives everything for itself.
          entry("audit", "base schemas tables topics"),
          entry("console", FOR_A_SERVICE + "audit importer"),
          entry(
              "cli",
              FOR_A_SERVICE
                  + SERVICES
                  + "logs coalescer importer broker sandbox audit console storefront"),
          entry("benchmarks", "base schemas api topics broker audit cli"));

  /** How the artifacts of each framework start their names, and the packages that they hold. */
  private static final Map<String, String> FRAMEWORKS =
      Map.of(
          "kafka", "org.apache.kafka",
          "kafka-streams", "org.apache.kafka.streams",
          "vertx", "io.vertx");

  static List<MavenModule> modules() {
    return MODULES;
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyWhatTheLayoutAllows(MavenModule module) {
    assertThat(ARROWS).containsKey(module.name());
    List<String> allowed = List.of(ARROWS.get(module.name()).split(" "));
    noClasses()
        .that()
        .resideInAnyPackage(module.packages().toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            MODULES.stream()
                .filter(other -> !other.equals(module) && !allowed.contains(other.name()))
                .flatMap(other -> other.packages().stream())
                .toArray(String[]::new))
        .check(SOURCE);
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleDeclaresNoOtherModuleOrFrameworkThatItDoesNotUse(MavenModule module) {
    Set<String> used =
        SOURCE.stream()
            .filter(type -> module.packages().contains(type.getPackageName()))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(dependency -> dependency.getTargetClass().getPackageName())
            .collect(Collectors.toSet());
    for (String artifact : module.dependencies()) {
      named(artifact)
          .ifPresent(
              other -> assertThat(used).as(artifact).containsAnyElementsOf(other.packages()));
      FRAMEWORKS.forEach(
          (framework, root) -> {
            if (artifact.startsWith(framework)) {
              assertThat(used).as(artifact).anyMatch(name -> name.startsWith(root));
            }
          });
    }
  }

  @ParameterizedTest
  @CsvSource({
    "base, kafka vertx",
    "schemas, kafka vertx",
    "coalescer, kafka vertx",
    "tables, kafka vertx",
    "importer, kafka vertx",
    "http, kafka",
    "storefront, kafka",
    "broker, kafka-streams vertx",
    "topics, kafka-streams vertx",
    "audit, kafka-streams vertx"
  })
  void aModuleBringsNoFrameworkThatItsJobDoesNotNeed(String module, String frameworks) {
    assertThat(broughtBy(named(module).orElseThrow()))
        .noneMatch(artifact -> Stream.of(frameworks.split(" ")).anyMatch(artifact::startsWith));
  }

  @Test
  void rulesArePure() {
    noClasses()
        .that()
        .resideInAPackage("dev.roundtrip..rules..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..kafka..",
            "..provider..",
            "..http..",
            "io.vertx..",
            "java.net..",
            "java.nio.file..",
            "java.util.concurrent..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class, System.class, Clock.class, Random.class, UUID.class)
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(LocalDate.class, "now")
        .because("a replay must reach the same decisions")
        .check(SOURCE);
  }

  @Test
  void providerAdaptersKnowNothingOfKafka() {
    noClasses()
        .that()
        .resideInAPackage("dev.roundtrip..provider..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..kafka..")
        .check(SOURCE);
  }

  @Test
  void aStepWithoutACompensationDoesNotCompile() throws NoSuchMethodException {
    assertThat(Step.class.getMethod("compensate", Work.class).isDefault()).isFalse();
  }

  private static Optional<MavenModule> named(String artifact) {
    return MODULES.stream().filter(module -> module.name().equals(artifact)).findFirst();
  }

  private static Stream<String> broughtBy(MavenModule module) {
    return module.passedOn().stream()
        .flatMap(
            artifact ->
                named(artifact).map(ArchitectureTest::broughtBy).orElse(Stream.of(artifact)));
  }
}
