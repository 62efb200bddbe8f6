package org.overrelax.core.read;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.problem.Box;
import org.overrelax.core.toml.Desk;

class TextFormatsTest extends Desk {
  private static final String HEADER = "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 2\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,2,-3\n4,5e-1,6\n",
        "\uFEFF1.5,2,-3\r\n4,0.5,6\r\n\r\n",
        "1.5,2,-3\r4,0.5,6",
        "1,5;2;-3\n4;0,5;6\n",
        "sep=;\n1,5;2;-3\n4;0,5;6\n",
        "\"1,5\",2,-3\n4,\"0,5\",6\n",
        "1,5\t2\t−3\n4\t0,5\t6\n",
        "  1.5   2 -3\n  4.0 0.5  6\n",
        "# from savetxt\n1.5, 2, -3\n+4, .5, 6.\n",
        "Conductivity of run 7,,\n,,\na,b,c\n1.5,2,-3\n4,0.5,6\n,,\n",
        ",1.5,2,-3,\n,4,0.5,6,\n"
      })
  void aTableReadsTheSameHoweverItWasSaved(String text) {
    assertTable(DataFiles.open(file("a.csv", text)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "windows-1252"})
  void aTableMayHaveASpreadsheetsEncoding(String charset) throws IOException {
    String text = "Wärme\n1.5\t2\t-3\n4\t0.5\t6\n";
    assertTable(
        DataFiles.open(Files.writeString(folder.resolve("a.txt"), text, Charset.forName(charset))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"#DIV/0!,2\n3,4", "1;2\n#WERT!;4\n5;6", "#NAME?,#NAME?\n3,4", "#NV;2\n3;4"})
  void aSpreadsheetsErrorDoesNotPassForAComment(String text) {
    assertRefused(() -> DataFiles.open(file("a.csv", text)), "'#", "is not a number");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", "      ", "\t"})
  void aRowMayBeVeryLong(String separator) {
    String row = ("2.5" + separator).repeat(39_999) + "7\n";
    Dataset table = DataFiles.open(file("a.txt", row + row));
    assertEquals(new Box(0, 0, 0, 40_000, 2, 1), table.shape());
    assertEquals(7, table.stored().values(table.shape())[79_999]);
  }

  @Test
  void passesOverTheHeadingsOfPandasOnlyWhenTold() {
    Path file = file("a.csv", ",0,1,2\n0,1.5,2,-3\n1,4,0.5,6\n");
    assertRefused(() -> DataFiles.open(file), "line 1", "skip_rows = 1");
    assertTable(DataFiles.open(file, new DataFiles.Choice(Optional.empty(), OptionalInt.of(1), 1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,2,3/4,5         | line 2: this row does not fill
          1,2,3/4,,6        | line 2: a cell is empty
          1,2,3/4,5 W,6     | line 2: '5 W' is not a number
          1,5;2/3.5;4       | line 2: both decimal points and commas
          "1,500",2/3,4     | decimals or thousands
          1.500;2/3;4       | decimals or thousands
          run 7/1 2/3 4     | skip_rows = 1
          ,a,b/0,1,2/1,3,4  | skip_columns = 1
          a,b/c,d           | no row of numbers
          """)
  void namesWhatIsWrongOrAmbiguousInATable(String rows, String words) {
    assertRefused(() -> DataFiles.open(file("a.csv", rows.replace('/', '\n'))), "a.csv", words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        HEADER + "1.5 2 -3\n4 0.5 6\n",
        HEADER + "1,5 2\n-3 4 0,5\n6",
        "\uFEFFNCOLS\t3\r\nNROWS   2\r\nXLLCENTER 11\r\nYLLCENTER 21\r\nCELLSIZE 2\r\n 1.5 2 -3\r\n 4 .5 6\r\n"
      })
  void aMapReadsTheSameHoweverItWasSaved(String text) {
    Dataset data = DataFiles.open(file("a.asc", text));
    assertTable(data);
    assertEquals(Optional.of(new Dataset.MapFrame(2, 2, 10, 20)), data.frame());
  }

  @Test
  void refusesAMapThatLacksAValueOrItsHeader() {
    assertRefused(
        () -> DataFiles.open(file("a.asc", HEADER + "1 2 3 4 5")), "5 values", "promise 6");
    assertRefused(() -> DataFiles.open(file("a.asc", "1 2 3")), "no nrows");
  }

  private static void assertTable(Dataset data) {
    assertEquals(new Box(0, 0, 0, 3, 2, 1), data.shape());
    assertArrayEquals(new double[] {1.5, 2, -3, 4, 0.5, 6}, data.stored().values(data.shape()));
  }
}
