#include "core/import/file_stamps.h"

#include "core/base/files.h"

#include <QFileInfo>
#include <QTimeZone>

namespace celsmith {

QString shortHash(const QStringList& parts) {
    return fingerprint(parts.join('\n').toUtf8()).left(20);
}

QString stampOf(const QStringList& paths) {
    QStringList stamps;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        stamps << (!file.exists() ? "missing"
                                  : QString("%1 %2 %3")
                                        .arg(file.size())
                                        .arg(file.lastModified(QTimeZone::UTC).toMSecsSinceEpoch())
                                        .arg(file.metadataChangeTime(QTimeZone::UTC).toMSecsSinceEpoch()));
    }
    return shortHash(stamps);
}

} // namespace celsmith
