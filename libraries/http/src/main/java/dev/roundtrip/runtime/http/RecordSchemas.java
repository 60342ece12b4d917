package dev.roundtrip.runtime.http;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonModule;
import com.github.victools.jsonschema.module.jackson.JacksonOption;
import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Removable;
import dev.roundtrip.api.Text;
import dev.roundtrip.base.Json;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the JSON Schema of each request's and answer's record, for one document. */
final class RecordSchemas {
  private final SchemaBuilder schemas;

  RecordSchemas() {
    SchemaGeneratorConfigBuilder config =
        new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
            .with(new JacksonModule(JacksonOption.FLATTENED_ENUMS_FROM_JSONVALUE))
            .with(
                Option.DEFINITIONS_FOR_ALL_OBJECTS,
                Option.DEFINITION_FOR_MAIN_SCHEMA,
                Option.EXTRA_OPEN_API_FORMAT_VALUES,
                Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES,
                Option.PLAIN_DEFINITION_KEYS);
    config
        .forTypesInGeneral()
        .withPropertySorter((unusedOne, unusedOther) -> 0)
        .withCustomDefinitionProvider(
            (type, context) ->
                type.getErasedType() == Map.class
                    ? new CustomDefinition(
                        Json.MAPPER
                            .createObjectNode()
                            .put("type", "object")
                            .set(
                                "additionalProperties",
                                context.createDefinitionReference(type.getTypeParameters().get(1))),
                        true)
                    : null)
        .withDescriptionResolver(
            scope ->
                Optional.ofNullable(scope.getType().getErasedType().getAnnotation(Doc.class))
                    .map(Doc::value)
                    .orElse(null));
    config
        .forFields()
        .withIgnoreCheck(
            field ->
                componentOf(field).isEmpty() || field.getAnnotation(JsonUnwrapped.class) != null)
        .withRequiredCheck(field -> componentOf(field).filter(BodyReader::optional).isEmpty())
        .withNullableCheck(
            field ->
                componentOf(field)
                    .filter(each -> each.isAnnotationPresent(Removable.class))
                    .isPresent())
        .withInstanceAttributeOverride(
            (schema, field, context) -> {
              if (!field.isFakeContainerItemScope()) {
                componentOf(field).ifPresent(component -> describe(schema, component));
              }
            });
    schemas = new SchemaGenerator(config.build()).buildMultipleSchemaDefinitions();
  }

  /** A node that is filled in by {@link #definitions}. */
  ObjectNode of(Class<?> type) {
    return type == byte[].class
        ? Json.MAPPER.createObjectNode().put("type", "string")
        : schemas.createSchemaReference(type);
  }

  /** Called once, after the last {@link #of}. */
  ObjectNode definitions() {
    return schemas.collectDefinitions("components/schemas");
  }

  private static Optional<RecordComponent> componentOf(FieldScope field) {
    Class<?> owner = field.getDeclaringType().getErasedType();
    return Stream.ofNullable(owner.getRecordComponents())
        .flatMap(Stream::of)
        .filter(component -> component.getName().equals(field.getDeclaredName()))
        .findFirst();
  }

  private static void describe(ObjectNode schema, RecordComponent component) {
    Optional.ofNullable(component.getAnnotation(Doc.class))
        .ifPresent(doc -> schema.put("description", doc.value()));
    Optional.ofNullable(component.getAnnotation(Id.class))
        .ifPresent(id -> schema.put("minLength", 1).put("maxLength", Id.MAX_LENGTH));
    Optional.ofNullable(component.getAnnotation(Text.class))
        .ifPresent(text -> schema.put("maxLength", text.max()));
    boolean list = component.getType() == List.class;
    Optional.ofNullable(component.getAnnotation(Range.class))
        .ifPresent(
            range ->
                schema
                    .put(list ? "minItems" : "minimum", range.min())
                    .put(list ? "maxItems" : "maximum", range.max()));
  }
}
