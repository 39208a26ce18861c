@echo off
rem Finds a Python that is new enough and has it prepare .venv. `scripts\setup.cmd dev` adds the test tools.
rem tomllib came with Python 3.11, so importing it checks the version.
setlocal

set python="%~dp0..\.venv\Scripts\python.exe"
%python% -c "import tomllib" >nul 2>&1
if %errorlevel% equ 0 goto found

set python=py -3
%python% -c "import tomllib" >nul 2>&1
if %errorlevel% equ 0 goto found

set python=python
call %python% -c "import tomllib" >nul 2>&1
if %errorlevel% equ 0 goto found

echo The tracker needs Python 3.11 or later, and none was found. 1>&2
exit /b 1

:found
%python% "%~dp0prepare.py" %*
exit /b %errorlevel%
