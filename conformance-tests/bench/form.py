"""A long scrolled form: `form.py gtk3|qt WIDGETS` shows one, and `form.py html WIDGETS` prints one."""

import sys

kind, rows = sys.argv[1], range(int(sys.argv[2]) // 4)


def gtk3():
    import gi

    gi.require_version("Gtk", "3.0")
    from gi.repository import Gtk

    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for row in rows:
        line, field = Gtk.Box(spacing=6), Gtk.Entry(text=f"value {row}")
        label = Gtk.Label(label=f"Field {row}", mnemonic_widget=field)
        for widget in (label, field, Gtk.CheckButton(label=f"Option {row}"), Gtk.Button(label=f"Apply {row}")):
            line.add(widget)
        column.add(line)
    area = Gtk.ScrolledWindow()
    area.add(column)
    Gtk.Window(title="Form", default_width=800, default_height=600, child=area).show_all()
    Gtk.main()


def qt():
    from PyQt5 import QtWidgets

    application = QtWidgets.QApplication(["form"])
    grid = QtWidgets.QGridLayout(content := QtWidgets.QWidget())
    for row in rows:
        label, field = QtWidgets.QLabel(f"Field {row}"), QtWidgets.QLineEdit(f"value {row}")
        label.setBuddy(field)
        widgets = label, field, QtWidgets.QCheckBox(f"Option {row}"), QtWidgets.QPushButton(f"Apply {row}")
        for column, widget in enumerate(widgets):
            grid.addWidget(widget, row, column)
    area = QtWidgets.QScrollArea(windowTitle="Form", widgetResizable=True)
    area.setWidget(content)
    area.resize(800, 600)
    area.show()
    application.exec()


def html():
    print("<!doctype html><title>Form</title>")
    for row in rows:
        print(f'<div><label for="f{row}">Field {row}</label> <input id="f{row}" value="value {row}">')
        print(f'<label><input type="checkbox">Option {row}</label> <button>Apply {row}</button></div>')


def chooser():
    import gi

    gi.require_version("Gtk", "3.0")
    from gi.repository import Gtk

    dialog = Gtk.FileChooserDialog(title="Files")
    dialog.set_current_folder(sys.argv[3])
    dialog.run()


{"gtk3": gtk3, "qt": qt, "html": html, "chooser": chooser}[kind]()
