package org.overrelax.core.problem;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Puts what went wrong with a user's file into words. */
public final class FileFault {
  private FileFault() {}

  public static BadInputException reading(Path file, IOException cause) {
    return new BadInputException(file + " cannot be read: " + reason(cause), cause);
  }

  public static String reason(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> "there is no such file or folder";
      case FileAlreadyExistsException _, NotDirectoryException _ -> "it is not a folder";
      case AccessDeniedException _ -> "permission is denied";
      case EOFException _ -> "it is cut short; copy or save it again";
      case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> String.valueOf(cause.getMessage());
    };
  }
}
