#pragma once

#include "core/base/result.h"

#include <QCommandLineParser>

namespace celsmith {

enum ExitStatus { Done = 0, Failed = 1, WrongCall = 2 };

struct Refusal {
    ExitStatus status;
    QString message;
};

template <typename T = void>
using Outcome = std::expected<T, Refusal>;

inline std::unexpected<Refusal> wrongCall(const QString& message) {
    return std::unexpected(Refusal{WrongCall, message});
}

/// Makes a bad file or a failed job end the command.
template <typename T>
Outcome<T> orFail(Result<T> result) {
    return std::move(result).transform_error([](const Error& error) { return Refusal{Failed, error.message}; });
}

struct Command {
    QString name;
    QString operand; ///< As shown in the help; empty if it takes none.
    QString summary;
    QList<QCommandLineOption> options;
    enum class Needs { Nothing, Graphics, Window } needs;
    Outcome<> (*run)(const QCommandLineParser&);
};

Command windowCommand();
Command renderCommand();
Command exportCommand();
Command verifyCommand();
Command infoCommand();
Command benchCommand();
Command listCommand();
Command manualCommand();
Command doctorCommand();

void printOut(const QString& text);
void printWarning(const QString& text);

/// `fallback` if the option is not given.
Outcome<double> numberOption(const QCommandLineParser& parser, const QString& name, double low, double high,
                             double fallback);
Outcome<int> countOption(const QCommandLineParser& parser, const QString& name, int most, int fallback);
Outcome<QString> choiceOption(const QCommandLineParser& parser, const QString& name, const QStringList& choices,
                              const QString& fallback);

} // namespace celsmith
