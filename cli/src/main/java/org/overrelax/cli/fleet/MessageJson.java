package org.overrelax.cli.fleet;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Message;
import java.util.List;
import org.overrelax.core.report.Json;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.server.schedule.Views;

/**
 * A message as JSON in the style of a report. Protobuf's own mapping would quote 64-bit numbers.
 */
public final class MessageJson {
  private MessageJson() {}

  public static Json of(Message message) {
    var json = new Json();
    if (message instanceof JobRecord job) {
      json.with("status", Views.status(job));
    }
    for (var field : message.getDescriptorForType().getFields()) {
      boolean absent = field.hasPresence() && !message.hasField(field);
      json.with(field.getName(), absent ? null : value(message.getField(field)));
    }
    return json;
  }

  private static Object value(Object value) {
    return switch (value) {
      case Message message -> of(message);
      case List<?> items -> items.stream().map(MessageJson::value).toList();
      case EnumValueDescriptor constant -> Views.word(constant.getName());
      default -> value;
    };
  }
}
