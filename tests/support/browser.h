#pragma once

#include "core/base/json.h"
#include "tests/support/shot.h"

namespace celsmith {

/// Whether Chromium is on the path, and the packages of tests/engines/web are installed.
bool hasBrowser();

/// Runs the default export of a module in tests/engines/web on `job`, and gives the pictures that it returns.
/// Any error that the page logs fails the test. `onLog` is given all that it has logged, whenever that grows.
QList<QImage> renderInBrowser(const QString& module, const Json& job,
                              const std::function<void(const QByteArray&)>& onLog = {});

/// Runs a script in tests/engines/web with Node.js, and gives what it prints. Its first argument is the folder of
/// node_modules.
QByteArray runInNode(const QString& script, const QStringList& arguments);
/// The codes of the errors that Khronos's validator finds in a glTF file.
QStringList validatorErrors(const QString& path);

/// The model in three-vrm, with the shot's camera and first light, and no outlines.
QImage renderInThreeVrm(const QString& model, const Shot& shot);

} // namespace celsmith
