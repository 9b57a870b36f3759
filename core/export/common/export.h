#pragma once

#include "core/base/result.h"

#include <QMap>
#include <QStringList>

namespace celsmith {

/// A folder's worth of files, made in memory so that a failure writes nothing.
struct Export {
    /// How it lives beside other models' exports, and inside a game.
    struct Sharing {
        QStringList ownFiles; ///< Another model's export that has one of these is in its way. Any other it may replace.
        /// A folder has each of these sets once, from the first export that brought it.
        QList<QStringList> setsOfTheFolder;
        QString projectFile;       ///< A folder that lies under one of these is in a game.
        QStringList demonstration; ///< What a game is not given, unless its folder has it already.
    };

    QMap<QString, QByteArray> files; ///< By path within the folder.
    /// Written only where the folder has no such file: the engine owns these once it has opened the project.
    QMap<QString, QByteArray> starterFiles;
    /// For a starter file, a setting that was asked for. One that the folder has without it is named.
    QMap<QString, QByteArray> wantedSettings;
    /// For a model's file, the name of each draw's placeholder material.
    QMap<QString, QStringList> placeholders;
    /// Together, these two tell it from another export in the same folder.
    QString target;
    QString model;
    QStringList inputs; ///< The files that it was made from, which writing it spares.
    std::optional<Sharing> sharing;
};

/// What writing an export to a folder would meet.
struct FolderSurvey {
    /// It would replace these, which Celsmith did not write, or which belong to another export.
    QStringList atRisk;
    /// It wrote these before, and they were edited since.
    QStringList edited;
    /// Another model's export brought these, and keeps them.
    QStringList ofOthers;
    /// The engine owns these, and they lack a setting that was asked for.
    QStringList setOtherwise;
    /// The folder has an export that this one cannot share it with.
    bool holdsAnother = false;

    /// A sentence for each kind of file that is left alone.
    QStringList notices() const;
};

FolderSurvey surveyFolder(const Export& made, const QString& folder);
bool holdsExport(const QString& folder);

enum class EditedFiles { Spare, Replace };

/// Files that are the same already are not touched. Removes the unedited files that this export had before and has no
/// more; but not while it spares an edited one, which may need them.
Result<> writeExport(const Export& made, const QString& folder, EditedFiles edited = EditedFiles::Spare);
/// The same over `written`, which the folder was last given: only the files that differ from that are looked at.
/// Fails where it would replace a file of someone else's.
Result<FolderSurvey> updateExport(const Export& made, const Export& written, const QString& folder);
/// For a target that is one file.
Result<> writeExportFile(const Export& made, const QString& path);

} // namespace celsmith
