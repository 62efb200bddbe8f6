package org.overrelax.cli;

import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import org.overrelax.core.problem.Home;
import org.overrelax.core.problem.Words;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How every command reads the values of its options, and what it says of a bad one. */
final class Arguments {
  private Arguments() {}

  /** For the subcommands that the line has by now. */
  static CommandLine registerWith(CommandLine line) {
    ITypeConverter<Integer> count = text -> (int) whole(text, 0, Integer.MAX_VALUE);
    ITypeConverter<Double> number = Arguments::number;
    return line.registerConverter(int.class, count)
        .registerConverter(Integer.class, count)
        .registerConverter(long.class, text -> whole(text, 0, Long.MAX_VALUE))
        .registerConverter(double.class, number)
        .registerConverter(Double.class, number)
        .registerConverter(HostAndPort.class, Arguments::address)
        .registerConverter(Path.class, Arguments::path);
  }

  /** A variable that is set to nothing counts as unset. */
  static Optional<Path> pathInEnvironment(String variable) {
    return Optional.ofNullable(Strings.emptyToNull(System.getenv(variable))).map(Home::expand);
  }

  static final class Threads implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) whole(text, 1, 4096);
    }
  }

  static final class Seconds implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) whole(text, 1, Integer.MAX_VALUE);
    }
  }

  /** It may be written as 1e6. */
  private static long whole(String text, long least, long most) {
    long value;
    try {
      value = new BigDecimal(text).longValueExact();
    } catch (NumberFormatException | ArithmeticException _) {
      throw fault(text, "a whole number");
    }
    if (value < least || value > most) {
      throw fault(text, "from %d to %,d".formatted(least, most));
    }
    return value;
  }

  private static double number(String text) {
    try {
      return new BigDecimal(text).doubleValue();
    } catch (NumberFormatException _) {
      throw fault(text, "a number such as 0.5 or 1e-6");
    }
  }

  /** A shell leaves the ~ in {@code --out=~/u.npy}, and makes an unset variable an empty name. */
  private static Path path(String text) {
    if (text.isEmpty()) {
      throw fault(text, "the name of a file or folder");
    }
    return Home.expand(text);
  }

  private static HostAndPort address(String text) {
    HostAndPort address;
    try {
      address = HostAndPort.fromString(text);
    } catch (IllegalArgumentException _) {
      throw fault(text, "HOST:PORT");
    }
    if (!address.hasPort() || !address.getHost().matches("[\\w.:%-]+")) {
      throw fault(text, "HOST:PORT");
    }
    return address;
  }

  private static TypeConversionException fault(String text, String wanted) {
    return new TypeConversionException(Words.quote(text) + " is not " + wanted);
  }
}
