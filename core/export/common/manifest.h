#pragma once

#include "core/base/json.h"
#include "core/export/common/export.h"

#include <QDir>

namespace celsmith {

/// What exports have left in a folder, as one more export finds it.
struct Manifest {
    static constexpr auto fileName = ".celsmith-export";

    /// One model's export to one target.
    struct Entry {
        Json source;
        QStringList files;
    };

    Manifest(const QDir& folder, const Export& made);
    QByteArray print() const;
    /// Of the others, those whose files it may share.
    bool canShareWith(const Entry& other) const;

    QMap<QString, QString> fingerprints; ///< Of each file as it was written, by its path.
    Entry own;
    std::vector<Entry> others;
};

} // namespace celsmith
