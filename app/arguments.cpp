#include "app/arguments.h"

#include "core/base/text.h"

#include <QTextStream>

namespace celsmith {

void printOut(const QString& text) {
    QTextStream(stdout) << text;
}

void printWarning(const QString& text) {
    QTextStream(stderr) << "celsmith: warning: " << text << '\n';
}

Outcome<double> numberOption(const QCommandLineParser& parser, const QString& name, double low, double high,
                             double fallback) {
    if (!parser.isSet(name)) {
        return fallback;
    }
    bool isNumber = false;
    const double number = parser.value(name).toDouble(&isNumber);
    if (isNumber && number >= low && number <= high) {
        return number;
    }
    return wrongCall(QString("--%1: expected a number from %2 to %3, found \"%4\"")
                         .arg(name)
                         .arg(low)
                         .arg(high)
                         .arg(parser.value(name)));
}

Outcome<int> countOption(const QCommandLineParser& parser, const QString& name, int most, int fallback) {
    return numberOption(parser, name, 1, most, fallback).and_then([&](double number) -> Outcome<int> {
        if (number != std::floor(number)) {
            return wrongCall(QString("--%1: expected a whole number, found %2").arg(name).arg(number));
        }
        return int(number);
    });
}

Outcome<QString> choiceOption(const QCommandLineParser& parser, const QString& name, const QStringList& choices,
                              const QString& fallback) {
    if (!parser.isSet(name) && !fallback.isEmpty()) {
        return fallback;
    }
    if (!parser.isSet(name)) {
        return wrongCall(QString("--%1 is needed: one of %2").arg(name, choices.join(", ")));
    }
    if (!choices.contains(parser.value(name))) {
        return wrongCall(QString("--%1: %2").arg(name, unknownName(parser.value(name), choices)));
    }
    return parser.value(name);
}

} // namespace celsmith
