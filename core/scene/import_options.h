#pragma once

#include <QMap>
#include <QString>

namespace celsmith {

/// What a look says about how its model is read.
struct ImportOptions {
    QMap<QString, QString> relinks; ///< The file to use for a texture that the model names.
    QString scene;                  ///< Which of the file's scenes; empty for its default.
    QString materialVariant;        ///< Likewise.

    bool operator==(const ImportOptions&) const = default;
};

} // namespace celsmith
