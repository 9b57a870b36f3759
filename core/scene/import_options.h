#pragma once

#include <QMap>
#include <QString>

namespace celsmith {

/// PMX states no size. This is the one that MMD's users go by.
inline constexpr float metresInPmxUnit = 0.08f;

/// What a look says about how its model is read.
struct ImportOptions {
    QMap<QString, QString> relinks; ///< The file to use for a texture that the model names.
    QString scene;                  ///< Which of the file's scenes; empty for its default.
    QString materialVariant;        ///< Likewise.
    bool isMotion = false;          ///< Only its skeleton and clips are wanted, so it need have no triangles.

    bool operator==(const ImportOptions&) const = default;
};

/// What tells one reading of a file from another.
struct ModelSource {
    QString path;
    ImportOptions options;

    bool operator==(const ModelSource&) const = default;
};

} // namespace celsmith
