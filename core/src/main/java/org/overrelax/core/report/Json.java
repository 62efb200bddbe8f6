package org.overrelax.core.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object, built key by key. Numbers that JSON cannot hold, such as NaN, become null. */
public final class Json {
  private static final int VERSION = 1;

  private final JsonObject object = new JsonObject();

  /** The start of a command's report. Its version rises when a key goes or changes its meaning. */
  public static Json report() {
    return new Json().with("version", VERSION);
  }

  /** The value is a number, string, boolean or Json, or a list or map of such. */
  public Json with(String key, @Nullable Object value) {
    object.add(key, element(value));
    return this;
  }

  public Json withAll(Map<String, ?> entries) {
    entries.forEach(this::with);
    return this;
  }

  private static JsonElement element(@Nullable Object value) {
    return switch (value) {
      case null -> JsonNull.INSTANCE;
      case Json json -> json.object;
      case Number number ->
          Double.isFinite(number.doubleValue()) ? new JsonPrimitive(number) : JsonNull.INSTANCE;
      case Boolean truth -> new JsonPrimitive(truth);
      case Map<?, ?> map -> {
        var json = new Json();
        map.forEach((key, item) -> json.with(String.valueOf(key), item));
        yield json.object;
      }
      case Collection<?> items -> {
        var array = new JsonArray();
        items.forEach(item -> array.add(element(item)));
        yield array;
      }
      default -> new JsonPrimitive(value.toString());
    };
  }

  @Override
  public String toString() {
    return object.toString();
  }
}
